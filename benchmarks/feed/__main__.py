import argparse
import resource

from benchmarks.feed import cost, delay, reading, waiting
from benchmarks.rounds import Report, run

PARTS = {
    "cost": cost.measure,
    "delay": delay.measure,
    "reading": reading.measure,
    "waiting": waiting.measure,
}


async def main(report: Report) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.feed")
    parser.add_argument("parts", nargs="*", choices=list(PARTS), help="by default all")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    for part in parser.parse_args().parts or PARTS:
        await PARTS[part](report)


run(main)
