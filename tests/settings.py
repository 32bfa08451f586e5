"""The real settings, kept away from the data and services of whoever runs the tests."""

import atexit
import os
import shutil
import tempfile

for _name in list(os.environ):
    if _name.startswith("FRAY_") and not _name.startswith("FRAY_TEST_"):
        del os.environ[_name]
os.environ["DATABASE_URL"] = os.environ.get("FRAY_TEST_DATABASE_URL", "")
os.environ["REDIS_URL"] = ""
os.environ["FRAY_DATA"] = tempfile.mkdtemp(prefix="fray-test-")
atexit.register(shutil.rmtree, os.environ["FRAY_DATA"], ignore_errors=True)

from config.settings import *  # noqa: E402, F403
from config.settings import DATABASES, FRAY_DATA  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Or each test client would first list all the static files.
WHITENOISE_AUTOREFRESH = True

if not os.environ["DATABASE_URL"]:
    # A file, so that threads can race as they do in a server.
    DATABASES["default"]["TEST"] = {"NAME": str(FRAY_DATA / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
