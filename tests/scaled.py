"""`python -m tests.scaled COMMAND…` runs a command with a throwaway PostgreSQL and Redis."""

import os
import subprocess
import sys

from tests.services import Postgres, Redis

if __name__ == "__main__":
    with Postgres() as postgres, Redis() as redis:
        services = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | services))
