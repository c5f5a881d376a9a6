"""One settings file, fed by the environment. With none set, Feelroom runs embedded."""

from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from csp.constants import NONE, SELF

from config.env import addresses, data_dir
from config.env.mail import mail_settings
from config.env.secret_key import read_or_create
from config.env.sso import providers_from
from config.server import host_names
from content.lib import wal

env = environ.Env()
PACKAGE_DIR = Path(__file__).resolve().parent

DATA_DIR = data_dir.prepare(env.str("FEELROOM_DATA_DIR", ""))
SECRET_KEY = read_or_create(DATA_DIR / "secret-key", given=env.str("FEELROOM_SECRET_KEY", ""))
DEBUG = env.bool("FEELROOM_DEBUG", False)
IS_DEMO = env.bool("FEELROOM_DEMO", False)
REDIS_URL = addresses.redis_url(env.str("REDIS_URL", ""))
REDIS_TIMEOUTS = {"socket_connect_timeout": 2, "socket_timeout": 2}
METRICS_TOKEN = env.str("FEELROOM_METRICS_TOKEN", "")
# Whose X-Forwarded-For and X-Forwarded-Proto headers are believed.
TRUSTED_PROXIES = addresses.trusted_proxies(env.str("FEELROOM_TRUSTED_PROXIES", ""))
SOCKET_SILENCE_SECONDS = 90  # a page pings every 8 seconds, or once a minute from a hidden tab

# The address that people use, when it is not simply this machine's.
PUBLIC_URL = addresses.public_url(env.str("FEELROOM_URL", ""))
ALLOWED_HOSTS = host_names.AllowedHosts(env.list("FEELROOM_ALLOWED_HOSTS", default=[]))
if PUBLIC_URL:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https://"):
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^(healthz|readyz|metrics)$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
else:
    # Browsers ignore this header over plain http, and complain.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

# Cookies ignore ports, so a demo beside the real site needs names of its own.
_COOKIE_PREFIX = "feelroom_demo" if IS_DEMO else "feelroom"
SESSION_COOKIE_NAME = f"{_COOKIE_PREFIX}_staff"
DEVICE_COOKIE_NAME = f"{_COOKIE_PREFIX}_device"
LANGUAGE_COOKIE_NAME = f"{_COOKIE_PREFIX}_language"
LTI_COOKIE_NAME = f"{_COOKIE_PREFIX}_launch"

INSTALLED_APPS = [
    "config",
    "classrooms",
    "games",
    "content",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.openid_connect",
    "lti_tool",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "config.server.https.StaffOverHttps",
    "config.server.impossible_urls.ImpossibleAddressMiddleware",
    "content.lib.presses.OnePressMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "classrooms.languages.LanguageMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "classrooms.staff.middleware.SignInAgain",
    "allauth.account.middleware.AccountMiddleware",
    "classrooms.second_factor.middleware.SecondFactor",
    "classrooms.libraries.middleware.SchoolOfLibrary",
]

ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"

# A wheel carries the templates inside this package; a checkout has them at the top.
TEMPLATE_DIR = next(
    path for path in (PACKAGE_DIR / "templates", PACKAGE_DIR.parent / "templates") if path.is_dir()
)
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [TEMPLATE_DIR],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "classrooms.context.site",
            ]
        },
    },
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [TEMPLATE_DIR],
        "OPTIONS": {"environment": "games.jinja.environment"},
    },
]
FORM_RENDERER = "config.forms.Renderer"

DATABASES: dict[str, dict[str, Any]] = {
    "default": addresses.database(env.str("DATABASE_URL"))
    if env.str("DATABASE_URL", "")
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "feelroom.sqlite3"}
}
if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["CONN_MAX_AGE"] = None  # opening one costs as much as a small page
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        # A commit reaches the disk before it is acknowledged; macOS needs fullfsync for that.
        # Checkpoints are left to content/lib/wal.py, which says why.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; "
        "PRAGMA secure_delete=ON; PRAGMA wal_autocheckpoint=0; "
        f"PRAGMA journal_size_limit={wal.MAX_BYTES};",
    }
else:
    DATABASES["default"]["CONN_HEALTH_CHECKS"] = True
    DATABASES["default"]["OPTIONS"] = {
        "connect_timeout": 5,
        # Or a database machine that vanishes would hold the sockets' threads for many minutes.
        "keepalives_idle": 15,
        "keepalives_interval": 5,
        "tcp_user_timeout": 30_000,
        # The pool doubles its pause between tries, so left to try for long it returns late.
        "pool": {"min_size": 2, "max_size": 16, "timeout": 10, "reconnect_timeout": 3},
        **DATABASES["default"].get("OPTIONS", {}),
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CHANNEL_LAYERS: dict[str, dict[str, Any]] = {
    "default": {"BACKEND": "games.realtime.layers.ProcessLayer"}
}
CACHES: dict[str, dict[str, Any]] = {
    "default": {
        "BACKEND": "config.server.cache.LocalCache",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    }
}
if REDIS_URL:
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "games.realtime.redis_layer.RedisLayer",
        "CONFIG": {
            "url": REDIS_URL,
            # Pub/sub ignores the database number, which is what keeps two sites apart.
            "prefix": f"feelroom{int(urlsplit(REDIS_URL).path.strip('/') or 0)}",
            "options": {"socket_keepalive": True, **REDIS_TIMEOUTS},
        },
    }
    CACHES["default"] = {
        "BACKEND": "config.server.cache.SharedCache",
        "LOCATION": REDIS_URL,
        "OPTIONS": REDIS_TIMEOUTS,
    }

# Mail is optional. Without it, invitations and password resets are links that people hand over.
MAIL_CONFIGURED = bool(env.str("EMAIL_URL", ""))
if MAIL_CONFIGURED:
    vars().update(mail_settings(env.str("EMAIL_URL")))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.str("FEELROOM_FROM_EMAIL", "") or (
    f"Feelroom <feelroom@{urlsplit(PUBLIC_URL).hostname or 'localhost'}>"
)

TASK_SENDER = "config.background.sending.send"

AUTH_USER_MODEL = "classrooms.User"
AUTHENTICATION_BACKENDS = [
    "allauth.account.auth_backends.AuthenticationBackend",
    "classrooms.libraries.rights.LibraryRights",
]
AUTH_PASSWORD_VALIDATORS = [
    {
        "NAME": "django.contrib.auth.password_validation.MinimumLengthValidator",
        "OPTIONS": {"min_length": 10},
    },
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
ACCOUNT_ADAPTER = "classrooms.staff.adapters.AccountAdapter"
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]
ACCOUNT_USER_MODEL_USERNAME_FIELD = None
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_LOGOUT_REDIRECT_URL = "account_login"
ACCOUNT_FORMS = {
    "login": "classrooms.staff.sign_in.SignInForm",
    "reset_password_from_key": "classrooms.staff.sign_in.NewPasswordForm",
    "user_token": "classrooms.staff.sign_in.PasswordLinkForm",
}
# A whole school shares one address, so the tight limits are by account and count only failures.
ACCOUNT_RATE_LIMITS = {
    "login": None,
    "login_failed": "10/5m/key,300/m/ip",
    "reset_password": "3/5m/key,300/m/ip",
    "reset_password_from_key": "300/m/ip",
}
MFA_ADAPTER = "classrooms.second_factor.adapter.SecondFactorAdapter"
MFA_SUPPORTED_TYPES = ["totp", "webauthn", "recovery_codes"]
MFA_TOTP_ISSUER = "Feelroom"
MFA_TOTP_TOLERANCE = 1  # a code may run out while it is typed
MFA_ALLOW_UNVERIFIED_EMAIL = True  # nobody signs up: every account was invited
MFA_REAUTHENTICATION_REQUIRED = False  # classrooms/second_factor/asking_again.py does the asking
SESSION_ENGINE = "classrooms.staff.session_store"
SESSION_EXPIRE_AT_BROWSER_CLOSE = True  # classroom computers are shared
PASSWORD_RESET_TIMEOUT = 24 * 3600
SOCIALACCOUNT_ADAPTER = "classrooms.staff.sso.SingleSignOnAdapter"
SOCIALACCOUNT_PROVIDERS = {
    "openid_connect": {"APPS": [] if IS_DEMO else providers_from(env.ENVIRON)}
}

# Learning platforms that may be on a private network, or on plain http.
LTI_PRIVATE_HOSTS = env.list("FEELROOM_LTI_PRIVATE_HOSTS", default=[])

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "object-src": [NONE],
        "frame-ancestors": [NONE],
        "form-action": [SELF],
    }
}

LANGUAGE_CODE = "en"
STAFF_LANGUAGES = [("en", "English"), ("fr", "Français"), ("es", "Español")]
LANGUAGES = [  # those that pupils read
    *STAFF_LANGUAGES,
    ("ar", "العربية"),
    ("uk", "Українська"),
    ("pl", "Polski"),
    ("pt", "Português"),
    ("zh-hans", "简体中文"),
]
LOCALE_PATHS = [PACKAGE_DIR / "locale" / "pupils", PACKAGE_DIR / "locale" / "staff"]
FORMAT_MODULE_PATH = "config.formats"
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_FINDERS = ["config.server.static_files.Finder"]
MEDIA_ROOT = DATA_DIR / "media"  # uploaded pictures; only a view that checks rights serves them
# Above the largest class list, which may hold passwords and must never reach a temporary file.
FILE_UPLOAD_MAX_MEMORY_SIZE = 28 * 1024 * 1024
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "config.server.static_files.Storage"},
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {} if DEBUG else {"()": "config.server.logs.RedactingFormatter"}},
    "filters": {"once": {"()": "config.server.logs.RepeatFilter"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "line", "filters": ["once"]}
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
