import gc
import os

from django.core.wsgi import get_wsgi_application

from factions.library import library

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "builder.settings")
application = get_wsgi_application()

# The games never change once loaded, so the collector need not walk them again.
list(library().values())
gc.freeze()
gc.set_threshold(150_000)  # A request makes some thousands of objects, and frees them without the collector.
