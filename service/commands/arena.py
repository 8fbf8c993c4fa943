import json
import os
import sys
from contextlib import redirect_stdout

import click

lazy from service.commands.progress import progress_bar
lazy from triomphe import Refused
lazy from triomphe.arena import BotFault, Contest, score

MOST_GAMES = 1_000_000


def _options(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> dict[str, object]:
    options = {}
    for name, _sign, value in (one.partition("=") for one in given):
        try:
            options[name] = json.loads(value)
        except ValueError:
            options[name] = value
    return options


@click.command()
@click.argument("ruleset")
@click.argument("bot")
@click.argument("other")
@click.option("--games", default=200, type=click.IntRange(1, MOST_GAMES), show_default=True)
@click.option("--seed", default=0, show_default=True, help="The same seed, the same deals.")
@click.option(
    "--option", "options", multiple=True, callback=_options, help="Of the ruleset: NAME=VALUE."
)
@click.option("--json", "as_json", is_flag=True, help="Print the score as JSON.")
def command(
    ruleset: str,
    bot: str,
    other: str,
    games: int,
    seed: int,
    options: dict[str, bool | int | str | None],
    as_json: bool,
) -> None:
    """Play one side of BOT against OTHER, with no server.

    A bot is a house bot's level, or module:function. Each set of deals is played once in every
    position, so the number of games is rounded up.
    """
    sys.path.insert(0, os.getcwd())  # where the bot's module is
    contest = Contest(ruleset, bot, other, options)
    try:
        with redirect_stdout(sys.stderr):
            seeds = contest.seeds(seed, games)
        with progress_bar() as bar:
            sets = list(bar.track(contest.play_all(seeds), len(seeds), description="Playing"))
    except (BotFault, Refused) as error:
        raise click.ClickException(str(error)) from None
    result = score(sets)
    if as_json:
        click.echo(json.dumps(result._asdict()))
        return
    margin = "" if result.margin is None else f" ± {result.margin:.1f} (95%)"
    click.echo(f"{bot} came first alone in {result.first:.1%} of {result.games} games.")
    click.echo(f"Its lead over {other}, in points a game: {result.lead:+.1f}{margin}.")
