"""Adds the explanations to a view."""

from msgspec.structs import replace

from domain import bots
from domain.language.words import Words, say
from domain.rules.lines import Line
from domain.rulesets import find_ruleset
from domain.state.game import Game
from domain.time import Stamp
from domain.view.explanation import Speaker, deal_lines, prompt
from domain.view.game_view import View
from service.features.games.games import Games
from service.languages import Language, translations
from service.runtime.caches import Cache, Caches


class Explainer:
    def __init__(self, games: Games, caches: Caches) -> None:
        self._games = games
        # The time is in the key, since a log that went back may score another deal at that seq.
        self._lines: Cache[tuple[str, int, Stamp], list[Line]] = caches.of_objects(
            "score_lines", 20_000, bytes_each=800
        )

    async def explain(self, view: View, game: Game, language: Language) -> None:
        def name_at(seat: int) -> str | Words:
            if game.ended and (leaver := view.seats[seat].leaver):
                return leaver.name or say("Seat {number}", number=seat + 1)
            if view.seats[seat].bot:
                return say("Bot {number}", number=seat + 1)
            name, player = view.seats[seat].name, view.seats[seat].player
            if name and player and len(game.seats_of(player)) > 1:
                return f"{name} ({seat + 1})"
            return name or say("Seat {number}", number=seat + 1)

        ruleset = find_ruleset(view.ruleset, view.rules_version)
        speaker = Speaker(translations(language), ruleset, name_at)
        view.prompt = prompt(game, view.you, [*view.legal, *view.may], speaker)
        if view.legal and _is_practice(game):
            view.prompt.hint = bots.choose("club", view, 0)
        view.sheet = tuple(
            [
                replace(row, lines=speaker.score_lines(await self._lines_of(game, place)))
                for place, row in enumerate(game.sheet)
            ]
        )

    async def _lines_of(self, game: Game, place: int) -> list[Line]:
        if game.in_person:
            return [Line(say("By the slip"), game.sheet[place].points)]
        key = (game.id, *game.scored_at[place])
        if (lines := self._lines.get(key)) is None:
            unscored = await self._games.snapshot_at(game.id, key[1] - 1)
            lines = self._lines[key] = deal_lines(unscored.game)
        return lines


def _is_practice(game: Game) -> bool:
    players = {seat.player for seat in game.seats_with_leavers if not seat.bot}
    return (
        len(players) == 1 and not game.created.tournament and any(seat.bot for seat in game.seats)
    )
