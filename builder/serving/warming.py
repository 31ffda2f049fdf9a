"""Does once, as a worker starts, what its first player would otherwise wait for."""

from django.urls import reverse

from rosters.formats.reading import read_list
from rosters.rulesets.games import library


def warm_up() -> None:
    reverse("home")  # Imports every view.
    for game in library().games:  # Loads it, its words, and the library that turns bytes into text.
        faction = next(iter(game.factions.values()))
        read_list(library(), f"Game: {game.name}\nFaction: {faction.name}\nsomething to guess at".encode())
