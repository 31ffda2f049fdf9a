import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "builder.settings")
application = get_wsgi_application()

from rosters.rulesets.games import library  # noqa: E402 - it needs Django to be set up

list(library().values())  # So that no player waits for a game to load.
