from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib.metadata import version
from itertools import chain
from pathlib import Path
from typing import BinaryIO

import click

from domain.state.game import Game
from projections.cases.check import CaseFile, is_case
from projections.records.checkpoint import Checkpoint
from projections.records.export_check import check_export, is_export
from projections.records.record import Record, Unreadable, read_checkpoint, read_keys, read_record
from projections.records.verify import Contribution, Fault, Verdict, verify

NO_KEY = (
    "No --key was given, so nothing shows whose key that is: anyone can sign a record. "
    "Get the server's from /v1/keys."
)


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option(
    "--key",
    "given_keys",
    metavar="KEY",
    multiple=True,
    help="A public key that you trust: in hex, or a file with the answer of /v1/keys. Repeatable.",
)
@click.option(
    "--receipt",
    "receipt_files",
    type=click.File("rb"),
    multiple=True,
    help="A checkpoint that was kept during the game. Repeatable.",
)
def command(file: BinaryIO, given_keys: Sequence[str], receipt_files: Sequence[BinaryIO]) -> None:
    """Check a game's record, a case file, or an export of a tournament or a player, offline.

    Checks the chain, the signature and the commitment, and decides every shuffle, action and
    score again. Exits with 0, or with 1 and the first bad event. FILE may be - for standard input.
    """
    keys = [key for given in given_keys for key in keys_in(given)]
    receipts = [_read(kept.name, kept.read(), read_checkpoint) for kept in receipt_files]
    first_line = file.readline()
    if is_export(first_line):
        if receipts:
            raise click.ClickException("--receipt is for one game's record, not for an export.")
        _verify_export(file.name, chain([first_line], file), keys)
        return
    content = first_line + file.read()
    case = _read(file.name, content, CaseFile) if is_case(content) else None
    record = case.record if case else _read(file.name, content, read_record)
    verdict = verify(record, keys, receipts)
    if verdict.fault:
        _fail(verdict.fault)
    for line in [*_report(record, verdict, keys, receipts), *(_case_report(case) if case else ())]:
        _say(line)


def _case_report(file: CaseFile) -> Iterator[str]:
    release = version("triomphe")
    for fault in file.faults(release):
        _fail(fault)
    yield f"Case: its {len(file.case.texts)} statements and reasons are those of the log."
    if file.case.release == release:
        yield "Page: it says what the record does. Its names and solver's figures are not proved."
    else:
        yield f"Page: NOT CHECKED. Only release {file.case.release}, which wrote it, can do that."


def _verify_export(name: str, lines: Iterable[bytes], keys: Sequence[str]) -> None:
    verdict = _read(name, lines, lambda content: check_export(content, keys))
    if verdict.fault:
        _fail(verdict.fault, f"in {verdict.where} ")
    _say(f"OK: the records of {verdict.games} games verify.")
    if verdict.signers:
        signers, trust = (
            ", ".join(sorted(verdict.signers)),
            "You gave that key." if keys else NO_KEY,
        )
        _say(f"Signatures: valid, by {signers}. {trust}")
    if state := verdict.tournament:
        closed = sum(round_.closed for round_ in state.rounds)
        _say(f"Tournament {state.id} ({state.status}): its draw, pairings and standings verify.")
        _say(f"Commitment: {state.commitment}, from the first event.")
        source = (
            "were uploaded, so no shuffle is proved" if state.seals else "follow from its secret"
        )
        _say(f"Deals: those of the {closed} finished rounds were committed to, and {source}.")


def keys_in(given: str) -> list[str]:
    try:
        return read_keys(given.encode(errors="replace"))
    except Unreadable:
        pass
    try:
        return _read(given, Path(given).read_bytes(), read_keys)
    except OSError:
        raise click.ClickException(
            "--key must be a public key of 64 hex digits, or a file with the answer of /v1/keys."
        ) from None


def _read[S, T](name: str, content: S, reader: Callable[[S], T]) -> T:
    try:
        return reader(content)
    except Unreadable as error:
        raise click.ClickException(printable(f"{name} cannot be read: {error}.")) from None


def _fail(fault: Fault, where: str = "") -> None:
    _say(f"FAILED {where}at seq {fault.seq} ({fault.check}). {fault.detail}")
    raise SystemExit(1)


def _report(
    record: Record, verdict: Verdict, keys: Sequence[str], receipts: Sequence[Checkpoint]
) -> Iterator[str]:
    game, signer = verdict.game, record.checkpoint.public_key
    assert game is not None
    yield f"OK: game {game.id} ({game.created.ruleset}, {game.status}) verifies."
    yield f"Chain: {game.seq} events, ending in {record.checkpoint.hash}."
    yield f"Signature: valid, by {signer}. {'You gave that key.' if keys else NO_KEY}"
    for receipt in receipts:
        other = "" if receipt.public_key == signer else f" Its key is {receipt.public_key}."
        yield f"Receipt: the record agrees with it, up to seq {receipt.seq}.{other}"
    yield f"Commitment: the secret matches {game.created.commitment}, from the first event."
    yield f"Deals: {_deals(game)}"
    if not game.in_person:
        yield f"Entropy: {_entropy(game, verdict.entropy)}"
    yield f"Rules: every {'slip' if game.in_person else 'action'} and score is as the rules decide."
    if not game.ended:
        yield "The game has not ended: this record is only its start."


def _deals(game: Game) -> str:
    created, dealt = game.created, game.deal.dealt.number if game.deal else 0
    if game.in_person:
        return "played with real cards. The record shows what the table wrote, not what it played."
    if created.imported:
        return "imported from a file, and so set by hand. No shuffle is proved."
    if created.hand_set:
        return (
            f"{dealt} dealt. The game's creator set {len(created.deals)} by hand, and knew "
            "those cards. Any others follow from the secret."
        )
    return f"{dealt} dealt, and every shuffle follows from the secret."


def _entropy(game: Game, given: Sequence[Contribution]) -> str:
    if game.created.tournament:
        return (
            f"this table's secret was set by tournament {game.created.tournament}, and this record "
            "cannot show how. The tournament's export shows that the secret follows from its "
            "commitment and from the entropy of its entries: verify that too."
        )
    if game.created.secret_given:
        return "none, since the game was given its secret. The server could have chosen it."
    if not given:
        return "no seat gave any after the commitment, so the server could have chosen the cards."
    givers = (
        f"{'a player who left' if one.seat is None else f'seat {one.seat}'} (seq {one.seq})"
        for one in given
    )
    return f"given after the commitment by {', '.join(givers)}."


def _say(line: str) -> None:
    click.echo(printable(line))


def printable(text: str) -> str:
    """A forged record must not be able to write its own verdict on the terminal."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
