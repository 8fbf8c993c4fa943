"""Folding stored events into games, beside decoding the same bytes with msgspec alone."""

from random import Random

from benchmarks.playthroughs import playthrough
from benchmarks.rounds import Report, interleave, run, timed
from domain.game.aggregate import fold
from domain.game.chain import canonical, decode_event

RULESETS = ("trumps", "trix", "triomphe", "loo")
EVENTS = 10_000
TARGET = 6


async def compare(report: Report, ruleset: str) -> None:
    random, logs, events = Random(ruleset), list[list[bytes]](), 0
    while events < EVENTS:
        logs.append(list(map(canonical, playthrough(ruleset, {"players": 4}, random).events)))
        events += len(logs[-1])

    async def decoding() -> None:
        for log in logs:
            list(map(decode_event, log))

    async def folding() -> None:
        for log in logs:
            assert fold(list(map(decode_event, log))).ended

    rounds = await interleave({"decoding": timed(decoding, 5), "folding": timed(folding, 5)})
    report.at_most(
        f"{ruleset}: decoding and folding, against decoding",
        rounds.ratio("folding", "decoding"),
        TARGET,
        note=f"{rounds.median('folding') / events * 1e6:.1f} µs an event",
    )


async def main(report: Report) -> None:
    for ruleset in RULESETS:
        await compare(report, ruleset)


if __name__ == "__main__":
    run(main)
