from typing import Any

from django.apps import AppConfig
from django.core import checks

from factions.files import FixtureError
from rosters.rulesets.games import library


def games_load(**kwargs: Any) -> list[checks.CheckMessage]:
    try:
        games = list(library().values())
    except FixtureError as error:
        return [checks.Error(str(error), id="muster.E001")]
    return [checks.Warning(warning, id="muster.W001") for game in games for warning in game.warnings]


class BuilderConfig(AppConfig):
    name = "builder"

    def ready(self) -> None:
        checks.register(games_load)
