import gc
import os

from django.core.wsgi import get_wsgi_application

from rosters.rulesets.games import library

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "builder.settings")
application = get_wsgi_application()

list(library().values())  # So that no player waits for a game to load.
gc.freeze()  # Else each full collection walks all the games, and a player waits for that.
