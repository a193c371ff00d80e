"""Play games by mail on PostgreSQL and Redis while their parts fail at random, then check that nothing was lost.

The drill starts its own servers on loopback, and signals only those. The seed fixes the deals and the order of
the faults; timing is the machine's.
"""

import argparse
import secrets
import signal
import sys
import tempfile
from pathlib import Path

from tests.drill.cluster import Cluster
from tests.servers import Missing


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.drill", description=__doc__)
    parser.add_argument("--short", action="store_true", help="each fault once, and then the games are won at once")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6), help="default: a new one")
    parser.add_argument("--games", type=int, default=50, help="default: 50")
    parser.add_argument("--records", type=Path, metavar="FOLDER", help="for records and logs; default: a new one")
    parser.add_argument("--referee", type=Path, metavar="PATH", help="a Python script that is given that folder")
    given = parser.parse_args()
    if given.games < 1:
        parser.error("--games must be at least 1")
    if given.referee and not given.referee.is_file():
        parser.error(f"there is no file {given.referee}")
    if given.records and any(given.records.glob("*.json")):
        parser.error(f"{given.records} holds records already; name an empty or a new folder")
    folder = given.records or Path(tempfile.mkdtemp(prefix="clue-drill-"))
    folder.mkdir(parents=True, exist_ok=True)
    print(f"Seed {given.seed}. Records and logs go to {folder}.", flush=True)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # so that the servers are stopped
    try:
        with Cluster(folder) as cluster:
            from tests.drill.run import drill  # needs Django, which the cluster sets up

            return 0 if drill(cluster, given.games, given.seed, given.short, folder, given.referee) else 1
    except Missing as missing:
        return f"{missing}, so there can be no drill."


sys.exit(main())
