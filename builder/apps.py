from django.apps import AppConfig
from django.core import checks


class BuilderConfig(AppConfig):
    name = "builder"

    def ready(self) -> None:
        from builder.checks import games_load  # It reaches the models, which do not exist until now.

        checks.register(games_load)
