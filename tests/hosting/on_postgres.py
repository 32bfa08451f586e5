"""`python -m tests.hosting.on_postgres ARGUMENT ...` runs pytest on a throwaway PostgreSQL."""

import os
import subprocess
import sys

from tests.hosting.daemons import Postgres

if __name__ == "__main__":
    with Postgres() as postgres:
        os.environ["FRAY_TEST_DATABASE_URL"] = postgres.new_database()
        sys.exit(subprocess.call([sys.executable, "-m", "pytest", *sys.argv[1:]]))
