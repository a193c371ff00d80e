"""Run the benchmarks, or those named: `python -m tests.bench [NAME]...`. Exits non-zero on a miss."""

import subprocess
import sys

BENCHMARKS = ("reading", "own_words", "solver", "bots", "mail", "pace", "server", "poll", "club", "one_process")


def passes(name):
    print(f"\n== {name}", flush=True)
    # Each in a process of its own, since they need different settings and must not warm each other's caches.
    program = f"import sys, tests.bench.{name} as bench; sys.exit(not bench.main())"
    return subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


if unknown := set(sys.argv[1:]) - set(BENCHMARKS):
    sys.exit(f"There is no benchmark called {min(unknown)}. Choose from: {', '.join(BENCHMARKS)}.")
missed = [name for name in sys.argv[1:] or BENCHMARKS if not passes(name)]
sys.exit(f"\nMissed: {', '.join(missed)}" if missed else 0)
