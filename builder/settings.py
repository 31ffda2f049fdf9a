"""Settings, fed by the environment. docs/hosting.md lists the variables."""

import os
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from builder import environment, paths

ASSETS = paths.assets()
GAME_FOLDERS = paths.game_folders()
DATA_DIR = paths.data_folder()
BACKUP_DIR = paths.backup_folder()
try:
    DATA_DIR.mkdir(parents=True, exist_ok=True)
    SECRET_KEY = environment.secret_key(DATA_DIR)
except OSError as error:
    raise ImproperlyConfigured(f"MUSTER_DATA_DIR cannot be used: {error}") from None

DEBUG = environment.switch("MUSTER_DEBUG", False)
RATE_LIMITS = environment.switch("MUSTER_RATE_LIMITS", True)
PHOTOS = environment.switch("MUSTER_PHOTOS", True)
DATABASES = {"default": environment.database(DATA_DIR)}
environment.keep_private(DATABASES["default"])
HAS_TASK_WORKERS = environment.switch("MUSTER_TASK_WORKERS", False)  # `muster serve` sets it.
TASKS = {"default": {"BACKEND": "django_tasks.backends.immediate.ImmediateBackend"}}
if HAS_TASK_WORKERS:
    TASKS = {"default": {"BACKEND": "django_tasks_db.DatabaseBackend"}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

PUBLIC_URL = environment.public_url()
NETWORK_URL = os.environ.get("MUSTER_NETWORK_URL", "")  # `muster serve` sets it when it listens beyond loopback.
LASTING_URL = "" if PUBLIC_URL else os.environ.get("MUSTER_LASTING_URL", "")  # And this, by the machine's name.
BEHIND_PROXY = PUBLIC_URL.startswith("https:")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(str(urlsplit(PUBLIC_URL).hostname))
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
elif NETWORK_URL:
    ALLOWED_HOSTS = ["*"]

SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = BEHIND_PROXY
if BEHIND_PROXY:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 86400
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    SILENCED_SYSTEM_CHECKS = ["security.W021"]  # Joining the browsers' preload list is the operator's choice.
SESSION_COOKIE_AGE = 365 * 86400
CSRF_FAILURE_VIEW = "builder.errors.csrf_failure"
DATA_UPLOAD_MAX_MEMORY_SIZE = FILE_UPLOAD_MAX_MEMORY_SIZE = 5_000_000
DATA_UPLOAD_MAX_NUMBER_FILES = 200
DATA_UPLOAD_MAX_NUMBER_FIELDS = 15_000  # A tick for each thing in the largest download.

INSTALLED_APPS = [
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_tasks",
    "django_tasks_db",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "factions",
    "rosters",
    "builder",
]
MIDDLEWARE = [
    "django_htmx.middleware.HtmxMiddleware",
    "builder.middleware.any_host_for_health",
    "django.middleware.security.SecurityMiddleware",
    "builder.middleware.CompressText",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "builder.middleware.safety_headers",
    "builder.errors.Refusals",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "builder.owners.visitors.cookies",
    "builder.common.allowances.Allowances",
]
ROOT_URLCONF = "builder.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {
            "environment": "builder.common.templating.environment",
            "context_processors": ["django.contrib.messages.context_processors.messages"],
        },
    },
    {  # For the pages that libraries bring: the admin, and the API's reference.
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates/admin"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    },
]
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
USE_I18N = False
TIME_ZONE = "UTC"

# Modules import each other by relative paths, so one digest versions them all, and browsers may keep them for good.
STATIC_URL = f"/static/{paths.digest_of(ASSETS / 'static', ASSETS / 'docs/images')}/"
STATICFILES_DIRS = [ASSETS / "static", ("images", ASSETS / "docs/images")]
# When it changes, devices fetch again the pages that they keep.
SITE_VERSION = STATIC_URL + paths.digest_of(ASSETS / "templates", ASSETS / "docs", *GAME_FOLDERS)
WHITENOISE_USE_FINDERS = True  # There is no collectstatic step.
WHITENOISE_MIMETYPES = {".rules": "application/speculationrules+json"}
WHITENOISE_MAX_AGE = 0 if DEBUG else 365 * 86400

LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "my-rosters"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [],
    "DEFAULT_PERMISSION_CLASSES": [],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "builder.api.base.AlwaysJson",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "builder.api.base.one_shape",
    "UNAUTHENTICATED_USER": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Muster API",
    "VERSION": "1",
    "DESCRIPTION": "Check, store and finish army lists. A list is text, a link, or a file of a form in the manual.",
    "OAS_VERSION": "3.1.0",
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "POSTPROCESSING_HOOKS": [],
    "APPEND_COMPONENTS": {"securitySchemes": {"key": {"type": "http", "scheme": "bearer"}}},
}

# Django logs a request's path and never its query string, which is where edit keys travel.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"stderr": {"class": "logging.StreamHandler"}},
    "loggers": {
        name: {"handlers": ["stderr"], "level": "ERROR", "propagate": False}
        for name in ("django", "django_tasks", "django_tasks_db")
    },
}
