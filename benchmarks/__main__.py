"""Runs the benchmarks one after another, each in a process of its own.

The exit status is 1 if any misses its target.
"""

import argparse
import subprocess
import sys

BENCHMARKS = (
    "plays",
    "rivals",
    "folding",
    "late_plays",
    "crowd",
    "feed",
    "offline",
    "fairness",
    "watchers",
    "webhooks",
    "many_games",
    "audit",
    "rebuild",
    "export",
    "publish",
    "broadcast",
    "leaderboard",
    "bots",
    "search",
    "expert",
    "screen",
)

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("names", nargs="*", help=f"by default all: {', '.join(BENCHMARKS)}")
names = parser.parse_args().names or BENCHMARKS
if unknown := [name for name in names if name not in BENCHMARKS]:
    parser.error(f"there is no benchmark `{unknown[0]}`; choose from {', '.join(BENCHMARKS)}")

failed = []
for name in names:
    print(f"\n== {name}", flush=True)
    if subprocess.run([sys.executable, "-m", f"benchmarks.{name}"]).returncode:
        failed.append(name)
sys.exit(f"\nShort of a target: {', '.join(failed)}" if failed else 0)
