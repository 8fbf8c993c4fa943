// The API's refusals in a player's words, by their codes.

import { t } from "./language.js";

const WORDS = {
  invalid_request: t("Something that was entered is not right."),
  unauthenticated: t("The name and password do not match, or the sign-in link no longer works."),
  forbidden: t("You are not allowed to do that."),
  not_released: t("That stays hidden until the game, or its round, is over."),
  quota_exceeded: t("Your account has stored all that it may."),
  not_found: t("There is no such thing here, or it is private."),
  not_your_turn: t("It is not your turn."),
  stale_decision: t("The table has moved on. Look again, and then choose."),
  seat_taken: t("That place has been taken."),
  game_over: t("It has already ended."),
  already_begun: t(
    "Play has begun in a round that this would change, so its pairings stand. You can still correct a result, or move a forfeit to another side.",
  ),
  name_taken: t("Somebody has that name. Choose another."),
  log_rewound: t("The latest moves were lost. Reload the page."),
  too_large: t("That is too large to send."),
  card_not_held: t("That card is not in the hand."),
  must_follow_suit: t("A card of the suit led must be played."),
  must_trump: t("A trump must be played."),
  must_beat: t("A card that beats the trick must be played."),
  illegal_action: t("The rules do not allow that now."),
  rate_limited: t("You have reached a limit. Wait a little, or finish a game first."),
  unavailable: t("The server is busy. Try again in a moment."),
};

const REASONS = {
  common_password: t(
    "That password is too easy to guess. Choose another, such as three or four unrelated words.",
  ),
  cards_shown: t(
    "This table’s cards may have been seen, so it cannot play on. You can still move the forfeit to another side.",
  ),
  not_forfeited: t("That table is not forfeited."),
  forfeit_overruled: t("A ruling has taken the place of this forfeit. Overturn that ruling first."),
  table_deserted: t(
    "Everyone at this table has withdrawn, so it would be forfeited again. Undo a withdrawal first, or move the forfeit to one side.",
  ),
  plays_this_round: t("You play in this round and have seen your cards, so an admin must do that."),
  too_few_entrants: t("Too few players are left to draw this round again."),
  substitute_has_a_line: t(
    "That player has withdrawn, and still has a line in the standings. Undo their withdrawal instead, or choose someone else.",
  ),
  name_as_password: t("Your name is too easy to guess. Choose a password that is not like it."),
  current_wrong: t("That is not your present password."),
  slip_replaced: t("That slip has been replaced. Look at the new one."),
  contract_used: t("Another deal has that contract, or it cannot be chosen at this point."),
  totals_given: t("The game has ended with its final totals. To change the result, correct those."),
  result_was_set: t("A director has set the result. Only a new ruling can change it."),
  deal_was_ruled: t("A director has set the score of this deal. Only a new ruling can change it."),
  game_is_void: t("A director has made this game void. Only a new ruling can change that."),
  others_are_seated: t("Others are waiting here, so you cannot call the game off. You can get up."),
  others_wait_for_players: t("Others are waiting here for players, so you cannot add a bot."),
  matchmaking_only: t("This table fills by itself. Choose “Find a game” to join one like it."),
  no_partners: t("This game is not played in partnerships. Choose another, such as Trix."),
  partner_is_you: t("That is your own name. Enter your partner’s."),
  partner_needs_mixed: t("That player is a program. Tick “Also play against programs” first."),
  backends_account: t("This account belongs to another app, so it cannot be changed here."),
  too_many_rematches: t("This game has had too many rematches. Start a new game."),
  plays_against: t(
    "You are playing against this player online, and a sign-in link would show you their cards. Wait until that is over, or ask an admin who does not play.",
  ),
};

/** Whether the site's words say it all, so that the API's would add nothing. */
export const isExplained = ({ reason }) => Object.hasOwn(REASONS, reason);

/** Only the server can say where a slip or a file is wrong, so those two keep its words. */
export function inPlayersWords({ code, reason, detail }) {
  if (isExplained({ reason })) return REASONS[reason];
  if (code === "impossible_slip") return t("That cannot have happened. {detail}", { detail });
  if (code === "unreadable_record") return t("The file cannot be read. {detail}", { detail });
  return WORDS[code] ?? t("Something went wrong on the server. Try again.");
}
