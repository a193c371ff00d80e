"""Run tests on a PostgreSQL of their own: `python -m tests.on_postgresql [pytest's arguments]`."""

import os
import subprocess
import sys

from tests.servers import Postgres

with Postgres() as postgres:
    environment = os.environ | {"TEST_DATABASE_URL": postgres.database()}
    sys.exit(subprocess.run([sys.executable, "-m", "pytest", *sys.argv[1:]], env=environment, check=False).returncode)
