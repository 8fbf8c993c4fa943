"""Choosing the dealer and dealing the cards."""

from domain.cards.deck import Card, mask_of
from domain.cards.shuffle import Purpose
from domain.events.deal import Dealt
from domain.events.game import CutWon, GameCreated, SetDeal
from domain.state.basic_rules import BasicRules
from domain.state.draft import Draft
from domain.state.game import Game


def deal_cards(draft: Draft) -> None:
    game, rules = draft.game, draft.game.rules
    number, board, redeals = 1, 1, 0
    if last := game.deal:
        number, board = last.dealt.number + 1, last.dealt.board + 1
        if last.stopped == "thrown_in":
            board, redeals = last.dealt.board, last.dealt.redeals + 1
    given = _set_deal(game.created, number, board, redeals)
    dealer = given.dealer if given and given.dealer is not None else _next_dealer(draft)
    if given:
        placed = mask_of(card for cards in (*given.hands, given.stock) for card in cards)
        rest = draft.shuffled(rules.pack & ~placed, "deal", board, redeals)
        hands, stock = given.hands, (*given.stock, *rest)
    else:
        hands, stock = _deal_out(rules, draft.shuffled(rules.pack, "deal", board, redeals), dealer)
    draft.record(Dealt(number, board, redeals, dealer, hands, stock, draft.salt()))


def set_by_hand(game: Game) -> SetDeal | None:
    """What was given for the deal in play, if anything."""
    dealt = game.current.dealt
    return _set_deal(game.created, dealt.number, dealt.board, dealt.redeals)


def is_deal(game: Game, number: int | None) -> bool:
    """Whether the deal in play is the one with this number, or a redeal of it."""
    dealt = game.current.dealt
    if game.created.fixed_deals or game.deals_cut_short:
        return dealt.board == number
    return number is not None and dealt.number - dealt.redeals <= number <= dealt.number


def cut(draft: Draft, purpose: Purpose) -> list[int]:
    """Each seat draws a card from the top. The seats, from the highest card to the lowest."""
    rules = draft.game.rules
    cards = draft.shuffled(rules.pack, purpose)
    seats = range(draft.game.players)
    return sorted(seats, key=lambda seat: rules.order.cut_value(cards[seat]), reverse=True)


def _set_deal(created: GameCreated, number: int, board: int, redeals: int) -> SetDeal | None:
    if created.fixed_deals:
        # Tables must stay on the same boards, so a redeal at one of them uses no entry up.
        if redeals:
            return None
        number = board
    return created.deals[number - 1] if number <= len(created.deals) else None


def _next_dealer(draft: Draft) -> int:
    game = draft.game
    if last := game.deal:
        if last.stopped == "thrown_in":
            return last.dealer
        return last.eldest if last.next_dealer is None else last.next_dealer
    if game.rules.first_dealer is not None:
        return game.rules.first_dealer
    if game.created.fixed_deals:
        return 0
    dealer = cut(draft, "cut")[0 if game.rules.cut == "highest" else -1]
    draft.record(CutWon(dealer))
    return dealer


def _deal_out(
    rules: BasicRules, cards: list[Card], dealer: int
) -> tuple[tuple[tuple[Card, ...], ...], tuple[Card, ...]]:
    players = len(rules.sides)
    hands: list[list[Card]] = [[] for _ in range(players)]
    top = 0
    for packet in rules.packets or (1,) * rules.hand_size:
        for step in range(1, players + 1):
            hands[(dealer + step) % players] += cards[top : top + packet]
            top += packet
    return tuple(map(tuple, hands)), tuple(cards[top:])
