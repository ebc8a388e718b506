"""The product's settings, over a throwaway data folder."""

import atexit
import os
import shutil
import tempfile

os.environ["ADJURY_DATA_DIR"] = tempfile.mkdtemp(prefix="adjury-tests-")
atexit.register(shutil.rmtree, os.environ["ADJURY_DATA_DIR"], ignore_errors=True)
for name in ("DATABASE_URL", "CELERY_BROKER_URL", "ADJURY_URL"):
    os.environ.pop(name, None)
# The speech encoder takes seconds to load, so only the tests that are about it ask for it.
os.environ["ADJURY_AUTO_FEATURES"] = "plain,acoustic"
# Playwright keeps an event loop running in the thread where tests use the database.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

from adjury.settings import *  # noqa: E402, F403
from adjury.settings import DATA_DIR, DATABASES  # noqa: E402

# A file, as in production: threads lock an in-memory database in other ways.
DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True
