from typing import Any

from django.apps import AppConfig, apps
from django.core import checks
from django.db.models.signals import pre_migrate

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
        from builder.backups.automatic import before_migrating

        checks.register(games_load)
        pre_migrate.connect(before_migrating, sender=apps.get_app_config("rosters"))
