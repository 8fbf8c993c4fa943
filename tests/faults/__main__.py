from functools import partial

import click

from tests.faults.run import fault_run
from tests.faults.sites import SITES


@click.command()
@click.option("--store", type=click.Choice(list(SITES)), required=True)
@click.option("--faults", type=click.IntRange(1), default=200, show_default=True)
@click.option("--seed", type=int, default=1, show_default=True)
@click.option("--minutes", type=float, default=180, help="Make no more faults after this long.")
@click.option("--hasty", is_flag=True, help="Acknowledge before the commit, to see the run fail.")
def main(store, faults, seed, minutes, hasty):
    """Break a service while bots play on it. Exits with 1 if it did not keep its word."""
    with SITES[store](hasty=hasty) as site:
        ledger = fault_run(site, faults, seed, partial(click.echo, err=True), minutes)
    for name, count in sorted(ledger.counts.items()):
        click.echo(f"{count:>8}  {name}")
    for violation in ledger.violations:
        click.echo(f"VIOLATION {violation}")
    click.echo(f"{len(ledger.violations):>8}  violations")
    raise SystemExit(bool(ledger.violations))


if __name__ == "__main__":
    main()
