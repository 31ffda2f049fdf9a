"""A scenario in words, for its page and its card."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from factions.catalogue import Catalogue
from factions.names import listing, plural
from factions.schema import ScenarioSpec, ScoringSpec, SecretCardSpec

FATES = {
    "wiped": "wiped out",
    "broken": "below half strength",
    "half": "at exactly half strength",
    "fit": "above half strength",
}


class Section(NamedTuple):
    heading: str
    lines: list[str]
    table: Sequence[list[str]] = ()  # Its first row and its first column are headings.


def players_of(spec: ScenarioSpec) -> list[int]:
    return sorted({spec.players, *spec.also_for})


def about(catalogue: Catalogue, spec: ScenarioSpec) -> str:
    size = f"{spec.size} {catalogue.game.currency} each" if spec.size else ""
    players = f"{listing(map(str, players_of(spec)), 'or')} players"
    return " · ".join(filter(None, [players, size, "teams allowed" if spec.teams else ""]))


def length(catalogue: Catalogue, spec: ScenarioSpec) -> Iterator[str]:
    word = catalogue.game.play.turn_word.lower()
    turns = plural(spec.turns or 0, word)
    if spec.turns and spec.level:
        yield f"It lasts {turns}, plus one for each {spec.level} level of the side whose level is higher."
    elif spec.turns:
        yield f"It lasts at most {turns}." if spec.rolls else f"It lasts {turns}."
    for turn, least in sorted(spec.rolls.items()):
        yield f"After {word} {turn}, roll a D6: the game goes on with {least} or more."
    yield from (f"It ends at once on: {one.name}." for one in spec.objectives.values() if one.ends)


def times(factor: int) -> str:
    return f"{factor:+d} × its value"


def scores(catalogue: Catalogue, spec: ScenarioSpec) -> Iterator[str]:
    scoring = spec.scoring
    for whose, fates in (("Each enemy unit", scoring.enemy), ("Each of your units", scoring.own)):
        yield from (f"{whose} {FATES[fate]}: {times(n)}." for fate, n in fates.factors().items() if n)
    if scoring != ScoringSpec() and catalogue.game.play.worth:
        yield catalogue.game.play.worth
    areas = {
        "Each enemy unit in your deployment area": scoring.intruders,
        "Each of your units in the enemy’s deployment area": scoring.invaders,
        "Each of your units in your own deployment area": scoring.at_home,
    }
    yield from (f"{words}: {times(factor)}." for words, factor in areas.items() if factor)
    if scoring.alive_bonus:
        yield f"If any of your units is alive and your score is above 0, add {scoring.alive_bonus}% to it."
    for one in spec.objectives.values():
        if one.points:
            yield f"{one.name}: {one.points:+d} each." if one.most > 1 else f"{one.name}: {one.points:+d}."
    if spec.secrets:
        deck = catalogue.decks[spec.secrets.deck].name
        yield f"{deck}: draw {spec.secrets.draw} in secret; {spec.secrets.points:+d} for each that you meet."
    for level, row in enumerate(spec.missions, 1):
        missions = (f"{catalogue.scenarios[name].name} against {other}" for other, name in enumerate(row, 1))
        yield f"Your mission at level {level}: {listing(missions)}."


def deployments(catalogue: Catalogue, spec: ScenarioSpec) -> list[list[str]]:
    """A table of maps, with a row for each of your choices and a column for each of the opponent's."""
    theirs = list(dict.fromkeys(other for row in spec.deployments.values() for other in row))
    rows = [
        [catalogue.entries[option].name, *(spec.maps[row[other]].name if other in row else "" for other in theirs)]
        for option, row in spec.deployments.items()
    ]
    return [["You / They", *(catalogue.entries[other].name for other in theirs)], *rows] if rows else []


def sections(catalogue: Catalogue, spec: ScenarioSpec) -> list[Section]:
    table = deployments(catalogue, spec)
    found = [
        Section("Set-up", spec.setup),
        Section(
            "Deployment", ["Find your choice on the left, and your opponent’s at the top."] if table else [], table
        ),
        Section("Rules", spec.rules),
        Section("Length", list(length(catalogue, spec))),
        Section("Score", list(scores(catalogue, spec))),
    ]
    return [section for section in found if section.lines]


def card_sections(card: SecretCardSpec) -> list[Section]:
    found = {"Set-up": [card.setup], "Reveal": [card.reveal], "Rules": card.rules, "Met when": [card.victory]}
    return [Section(heading, lines) for heading, lines in found.items() if any(lines)]
