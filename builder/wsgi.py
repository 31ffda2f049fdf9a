import gc
import os

from django.core.wsgi import get_wsgi_application

from builder.serving.warming import warm_up

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "builder.settings")
application = get_wsgi_application()

warm_up()
gc.freeze()  # Else each full collection walks all the games, and a player waits for that.
