// Generated from openapi/openapi.json by `triomphe openapi write`.

/** Call off a game that has not started. Only its creator may. */
export type Abort = {
  type: "abort";
};

/** The game was called off. */
export type Aborted = {
  type: "aborted";
};

/** Agree to the claim. */
export type AcceptClaim = {
  type: "accept_claim";
};

/** Agree to the higher stake. */
export type AcceptRaise = {
  type: "accept_raise";
};

/** Agree to a redeal. */
export type AcceptRedeal = {
  type: "accept_redeal";
};

/** End one's review of the deal. */
export type AcceptScore = {
  type: "accept_score";
};

/** A player's account. */
export type Account = {
  id: string;
  name: string;
  role: "admin" | "organizer" | "player";
  created_at: string;
  /** A program plays this account. */
  bot: boolean;
  has_password: boolean;
};

export type Action = PlayCard
  | Pass
  | ChooseContract
  | Double
  | CallTrump
  | Bid
  | Rob
  | Discard
  | Declare
  | Contre
  | Stay
  | Drop
  | ChooseDealer
  | Signal
  | Raise
  | AcceptRaise
  | Concede
  | Count
  | Claim
  | AcceptClaim
  | RejectClaim
  | WithdrawClaim
  | ClaimRevoke
  | CorrectRevoke
  | Redeal
  | AcceptRedeal
  | RejectRedeal
  | AcceptScore
  | Resign
  | Abort
  | DemandRedeal
  | ComeBack;

/** One of the view's `legal` or `may` actions. */
export type ActionRequest = {
  action: Action;
  /** The view's `decision`. If the table has moved on, nothing is done. */
  decision?: number | null;
  /** Which of your seats acts. Without it, the first of them in `to_act`. */
  seat?: number | null;
};

/** All that followed from an action, house bots' turns included, and the game after it. */
export type ActionResult = {
  events: SeenEvent[];
  view: View;
};

/** Who caused an event. A player and a director have an `id`. */
export type Actor = {
  type: "bot" | "clock" | "director" | "game" | "player";
  id?: string | null;
};

/** These points, one entry a seat, replace those that the deal scored at the table. */
export type AdjustScore = {
  type: "adjust_score";
  deal: number;
  points: number[];
};

/** A deal's cards, in the order played. */
export type Analysis = {
  deal: number;
  /** Of `cost` and `worth`. */
  unit: "points" | "tricks";
  plays: PlayCost[];
};

/** Counters went into the pool. */
export type Anted = {
  type: "anted";
  /** One entry for each seat. */
  points: number[];
  pool: number;
};

/** The findings on a game, up to the event at `seq`. */
export type Audit = {
  game: string;
  seq: number;
  verification: Verification;
  /** In the order of their events. */
  findings: Finding[];
  /** Every claim, sound or not. */
  claims: ClaimReview[];
  /** Each deal, as the report of an import has it. */
  boards: BoardReport[];
};

/** Where to send the player's browser. */
export type Authorization = {
  /** It has `code`, `state` and `iss` in its query. */
  redirect: string;
};

/** What an app asked for, as in RFC 6749 and RFC 7636. */
export type AuthorizationRequest = {
  client_id: string;
  redirect_uri: string;
  scope: string;
  code_challenge: string;
  code_challenge_method: "S256";
  state?: string | null;
};

/** Duplicate: this board scores nothing at this table, and every side gets an average. */
export type AverageDeal = {
  type: "average_deal";
  /** The board's number in the round. */
  deal: number;
};

/** One of a back end's players. */
export type BackendPlayer = {
  /** Their id in games and tournaments. */
  id: string;
  /** As it was normalised, without the back end's. */
  name: string;
};

/** What a back end's player is called. The name need not be unique. */
export type BackendPlayerRequest = {
  /** In any script, without control characters. */
  name: string;
  /** A program plays it. This is set when it is made, and for good. By default `false`. */
  bot?: boolean;
};

/** Undertake to win exactly this many tricks. */
export type Bid = {
  type: "bid";
  tricks: number;
};

/** This seat undertook to win exactly this many tricks. */
export type BidMade = {
  type: "bid_made";
  seat: number;
  tricks: number;
};

/** Totals for the declarer's side. A difference between them is advice, not a finding. */
export type BoardClaim = {
  claimed: number;
  /** With best play by all; null when not solved. */
  best_play: number | null;
  /** Plays that hold the claim to its worth, if that is less than claimed. */
  line: Play[] | null;
};

/** A fault in a board's play, or in its record. */
export type BoardFinding = {
  kind: "bad_deal" | "card_not_held" | "impossible_claim" | "lead_out_of_turn" | "no_contract" | "play_gap" | "result_mismatch" | "revoke";
  detail: string;
  /** Counts cards from 0. Null for a fault of the whole board. */
  play_index: number | null;
  seat: number | null;
  card: string | null;
};

/** One record that has a play section. Seats are 0 to 3 for North, East, South and West. */
export type BoardReport = {
  /** Counts all of the file's records from 0. */
  index: number;
  /** The board's number, as the file gives it. */
  board: string | null;
  room: string | null;
  declarer: number | null;
  /** A suit or `none`; null when not known. */
  trump: string | null;
  trick_winners: number[];
  findings: BoardFinding[];
  claim: BoardClaim | null;
  /** The stored game, if an import could replay the board. */
  game?: string;
  /** `claim` holds the result of a record that breaks off, not a claim. */
  result_only?: boolean;
  /** As the file names it. */
  event?: string | null;
  /** The file's players, by seat. */
  names?: Array<string | null>;
};

/** A house bot, and where it is to sit. */
export type BotRequest = {
  /** Without it, the first that is open. */
  seat?: number | null;
  /** By default `"club"`. */
  level?: "club" | "expert" | "random";
};

/** A house bot sits here. */
export type BotSeat = {
  type: "bot";
  /** By default `"club"`. */
  level?: "club" | "expert" | "random";
};

/** The wait was over, and house bots took the empty seats. */
export type BotsSeated = {
  type: "bots_seated";
  level: "club" | "expert" | "random";
};

/** One round of a tournament's broadcast. */
export type Broadcast = {
  name: string;
  ruleset: string;
  duplicate: boolean;
  sides: number[];
  delay: number;
  /** 0 before the start. */
  round: number;
  /** How many have opened. */
  rounds: number;
  tables: BroadcastTable[];
};

/** What a table's broadcast has opened since `after`, and all of its open notes. */
export type BroadcastPlayback = {
  footage: Footage;
  notes: Note[];
};

/** A table on the air. */
export type BroadcastTable = {
  number: number;
  game: string;
  /** By seat; null for a house bot. */
  players: Array<Participant | null>;
  /** How many of its deals are open. */
  deals: number;
  /** The last event of those. */
  seq: number;
  /** By seat: those deals' totals, after the rulings on them. */
  scores: number[];
  /** Who sat here before a substitute. */
  replaced: Participant[];
  /** `deals`, less redeals in duplicate. */
  boards: number;
  /** Once the end is open. */
  official_result: Result | null;
  /** Once the end is open, or the table is void. */
  ending: GameEnding | null;
};

/** Name trumps. */
export type CallTrump = {
  type: "call_trump";
  suit: "C" | "D" | "H" | "S";
};

/** A card went to the trick, or to a row of the layout. */
export type CardPlayed = {
  type: "card_played";
  seat: number;
  /** A rank, then a suit: `QS` is the queen of spades, `TH` the ten of hearts. */
  card: string;
  civil?: boolean;
};

/** A card was turned for trumps. */
export type CardTurned = {
  type: "card_turned";
  /** A rank, then a suit: `QS` is the queen of spades, `TH` the ten of hearts. */
  card: string;
  trump: "C" | "D" | "H" | "S";
};

/** This seat took cards from the stock, face down. */
export type CardsDrawn = {
  type: "cards_drawn";
  seat: number;
  count: number;
  cards?: string[];
  /** Keeps the event's hash from giving its secret away. Hidden with the secret. */
  salt?: string | null;
};

/** This seat showed these cards to all. */
export type CardsShown = {
  type: "cards_shown";
  seat: number;
  cards: string[];
};

/** This seat said contre. */
export type Challenged = {
  type: "challenged";
  seat: number;
};

/** The server's word that the log `id` had this `hash` at `seq`. Keep one as a receipt. */
export type Checkpoint = {
  id: string;
  seq: number;
  hash: string;
  /** The 32 bytes of an Ed25519 key, in hex. */
  public_key: string;
  /** Of `triomphe-checkpoint:ID:SEQ:HASH`, by Ed25519, in hex. */
  signature: string;
};

/** Name the contract of this deal. */
export type ChooseContract = {
  type: "choose_contract";
  contract: string;
};

/** Name the next dealer. */
export type ChooseDealer = {
  type: "choose_dealer";
  /** Seats count from 0. */
  seat: number;
};

/** Show the hand to the opponents, and claim this many of the tricks not yet complete. */
export type Claim = {
  type: "claim";
  tricks: number;
};

/** This seat agreed to the claim. */
export type ClaimAccepted = {
  type: "claim_accepted";
  seat: number;
};

/** This seat claimed so many of the remaining tricks. */
export type ClaimMade = {
  type: "claim_made";
  seat: number;
  tricks: number;
  answering: number[];
};

/** This seat refused the claim, and play goes on. */
export type ClaimRejected = {
  type: "claim_rejected";
  seat: number;
};

/** The claim made at `seq`. Best play has all the cards open, and every other side against. */
export type ClaimReview = {
  seq: number;
  deal: number;
  seat: number;
  outcome: "accepted" | "rejected" | "unanswered" | "withdrawn";
  /** The tricks that the seat's side had by then. */
  won: number;
  /** How many of the rest it claimed. */
  tricks: number;
  /** How many it can be sure of; null when not solved. */
  best_tricks: number | null;
  /** The seat's points for the deal, as claimed. */
  points: number;
  /** Those that it can be sure of; null when not solved. */
  best_points: number | null;
  /** Plays that hold the claim to its worth, if that is less than claimed. */
  line: Play[] | null;
};

/** Say that a seat revoked in a trick. Tricks count from 1. */
export type ClaimRevoke = {
  type: "claim_revoke";
  /** Seats count from 0. */
  seat: number;
  trick: number;
  remedy: "correction" | "penalty";
};

/** All agreed. `winners` has the seat that takes each of the remaining tricks. */
export type ClaimSettled = {
  type: "claim_settled";
  winners: number[];
};

/** A claim that the seats `waiting` have yet to answer. */
export type ClaimView = {
  seat: number;
  tricks: number;
  waiting: number[];
};

/** The claimer took the claim back, and play goes on. */
export type ClaimWithdrawn = {
  type: "claim_withdrawn";
  seat: number;
};

/** Take one's turns again, after being away. */
export type ComeBack = {
  type: "come_back";
};

/** Everyone who may write notes from now on, besides the organiser and the directors. */
export type CommentatorList = {
  commentators: string[];
};

/** Give up this deal. */
export type Concede = {
  type: "concede";
};

/** This seat gave up the deal. */
export type Conceded = {
  type: "conceded";
  seat: number;
};

/** The conditions of play, with every default filled in. */
export type Conditions = {
  ruleset: string;
  rules_version: number;
  options: { [key: string]: boolean | number | string | null };
  sides: number[];
  format: "duplicate" | "knockout" | "round_robin" | "swiss";
  partnerships: "fixed" | "rotating" | null;
  rounds: number | null;
  deals_per_round: number | null;
  tie_breaks: Array<"buchholz" | "head_to_head" | "score" | "sonneborn_berger" | "wins">;
  fill: "bots" | "byes";
  turn_seconds: number | null;
  rated: boolean;
  auto_advance: boolean;
  break_seconds: number;
  venue?: "in_person" | "online";
  visibility?: "private" | "public";
  seeding?: "draw" | "entry_order" | null;
  round_minutes?: number | null;
  broadcast?: boolean;
  broadcast_delay?: number;
};

export type ConditionsChanged = {
  type: "conditions_changed";
  conditions: Conditions;
};

/** Which slip the caller agrees to. */
export type Confirmation = {
  /** The view's `slip.seq`. It is needed if that slip has replaced another. */
  seq?: number | null;
};

/** The contract of this deal. */
export type ContractChosen = {
  type: "contract_chosen";
  seat: number;
  contract: string;
};

/** Bet that the Man will fail. */
export type Contre = {
  type: "contre";
};

/** Entropy that a player gave when the server could no longer change its secret. */
export type Contribution = {
  seq: number;
  /** Where they played; null if they got up again. */
  seat: number | null;
  player: string;
};

/** Take back one's own revoke, before its trick is complete. */
export type CorrectRevoke = {
  type: "correct_revoke";
};

/** A table, and either a `slip` for it or the `seats` that are to forfeit it. */
export type Correction = {
  game: string;
  slip?: Slip | null;
  seats?: number[] | null;
};

/** Count the trick just won, so that it scores. */
export type Count = {
  type: "count";
};

/** A `name` and its `password`, or else the `code` of a sign-in link. */
export type Credentials = {
  name?: string | null;
  password?: string | null;
  code?: string | null;
  /** A reminder of where it is used. */
  label?: string;
};

/** This seat won the cut, and deals first. */
export type CutWon = {
  type: "cut_won";
  seat: number;
};

/** One table's result on a duplicate deal, by seat. */
export type DealAtTable = {
  table: number;
  game: string;
  seats: TournamentSeat[];
  /** Null if it has no score there. */
  points: number[] | null;
  matchpoints: number[];
};

/** What the deal adds to each score, and what a pool then holds. */
export type DealScored = {
  type: "deal_scored";
  number: number;
  /** One entry for each seat. */
  points: number[];
  pool?: number | null;
};

/** The deal is scored without being played out. */
export type DealStopped = {
  type: "deal_stopped";
  reason: "conceded" | "flush" | "passed_out" | "unopposed";
};

/** The cards go back, by agreement or by a ruling, and the same dealer deals again. */
export type DealThrownIn = {
  type: "deal_thrown_in";
};

/** What was taken from a file of deals. */
export type DealUploadReport = {
  used: number;
  /** Deals left over at the end of the file. */
  unused: number;
};

/** The deal in play, or the last one. What a game does not have is null or empty. */
export type DealView = {
  number: number;
  /** As `number`, but a redeal does not add to it. */
  board: number;
  dealer: number;
  /** What is being asked: `choose_contract`, `demand_redeal`, `call_trump`, `double`, `bid`, `rob`, `discard`, `declare`, `contre`, `exchange`, `play`, `layout`, `review` or `choose_dealer`. Before the first of them it is `deal`, and afterwards `scored`. */
  phase: string;
  /** Whose turn it is, or will be once a claim is refused. */
  turn: number;
  contract: string | null;
  trump: "C" | "D" | "H" | "S" | null;
  turned: string | null;
  claim: ClaimView | null;
  trick: Play[];
  /** How many each seat has won itself. */
  tricks: number[];
  /** The complete tricks, in order. */
  history: Trick[];
  /** How many cards it holds, a turned one included. */
  stock: number;
  /** The king, the declarer or the Man. */
  declarer: number | null;
  challenger: number | null;
  bids: Array<number | null> | null;
  doubled: Play[];
  /** The layout, a row for each suit. */
  rows: Array<string[]> | null;
  /** The seats that have laid all, in order. */
  out: number[];
  robbed: Robbed | null;
  trumps_held: number[] | null;
  exchanged: Array<number | null> | null;
  dropped: number[];
  civil: boolean;
  signal: Signalled | null;
  stake: number | null;
  raised: RaiseView | null;
  redeal: RedealView | null;
  exposed: string[];
  revoke_claims: RevokeClaimed[];
  /** The tricks counted aloud, in Triunfo. */
  counted: number[];
  /** In the review, and once scored. */
  points: number[] | null;
};

/** This seat named the next dealer. */
export type DealerChosen = {
  type: "dealer_chosen";
  seat: number;
  dealer: number;
};

/** One seal for each round's deals. */
export type DealsUploaded = {
  type: "deals_uploaded";
  uploader: string;
  seals: string[];
};

/** The hands in the order dealt, null where hidden. A redeal keeps its `board`. */
export type Dealt = {
  type: "dealt";
  number: number;
  board: number;
  redeals: number;
  dealer: number;
  hands: Array<string[] | null>;
  stock?: string[];
  /** Keeps the event's hash from giving its secret away. Hidden with the secret. */
  salt?: string | null;
};

/** Become the Man, who undertakes to win the deal. */
export type Declare = {
  type: "declare";
};

/** This seat is the Man. */
export type Declared = {
  type: "declared";
  seat: number;
};

/** This seat chooses the contract: the king in Trix, the declarer in King. */
export type DeclarerNamed = {
  type: "declarer_named";
  seat: number;
};

/** One try at calling a webhook. */
export type DeliveryAttempt = {
  /** Counts all of this webhook's tries. */
  number: number;
  /** The `webhook-id`, which is the same on each try. */
  id: string;
  type: string;
  at: string;
  delivered: boolean;
  /** What the receiver answered. */
  status: number | null;
  /** Why there was no answer. */
  error: string | null;
  retry_at: string | null;
};

/** One page of a list. */
export type DeliveryAttemptPage = {
  items: DeliveryAttempt[];
  /** The `cursor` of the next page, if any. */
  next: string | null;
};

/** Show a hand that has the right to it, and have the cards dealt again. */
export type DemandRedeal = {
  type: "demand_redeal";
};

/** Everyone who is to direct the tournament from now on. */
export type DirectorList = {
  directors: string[];
};

/** A director looked at all the hands before the game was released. */
export type DirectorLooked = {
  type: "director_looked";
};

export type DirectorsAppointed = {
  type: "directors_appointed";
  directors: string[];
  appeals?: string[];
};

/** Put a card away face down, after robbing. */
export type Discard = {
  type: "discard";
  /** A rank, then a suit: `QS` is the queen of spades, `TH` the ten of hearts. */
  card: string;
};

/** This seat put a card away, face down. */
export type Discarded = {
  type: "discarded";
  seat: number;
  card?: string | null;
  /** Keeps the event's hash from giving its secret away. Hidden with the secret. */
  salt?: string | null;
};

/** A player's objection to an event. It is known by the `seq` that opened it. */
export type Dispute = {
  game: string;
  seq: number;
  /** RFC 3339, in UTC. */
  at: string;
  player: string;
  /** Null once they are erased. */
  name: string | null;
  seat: number;
  /** The seq of the event in dispute. */
  event: number;
  status: "open" | "ruled" | "withdrawn";
  /** While it is open, for ten minutes at most. */
  stops_clock: boolean;
  /** The latest ruling on it. */
  ruling: number | null;
  statement: string | null;
  /** A text is `sealed`, except for its author and the directors, until the deal in which it was written is over. The other sides read at once a dispute about a deal that is over. That of a private dispute stays sealed for all but the table. It is `erased` with its author. */
  statement_state: "erased" | "sealed" | "shown";
  /** In hex. Given with the text. */
  salt: string | null;
  /** What the log holds: the SHA-256 of the salt's bytes and the text. */
  digest: string;
  private: boolean;
  /** The event in dispute is a ruling. */
  appeal: boolean;
  replies: DisputeReply[];
};

/** This seat replied to the dispute with that seq. */
export type DisputeAnswered = {
  type: "dispute_answered";
  seat: number;
  dispute: number;
  statement_digest: string;
};

/** This seat disputed the event with that seq. The dispute is known by this event's seq. */
export type DisputeOpened = {
  type: "dispute_opened";
  seat: number;
  event: number;
  statement_digest: string;
  stops_clock: boolean;
  private?: boolean;
};

/** One page of a list. */
export type DisputePage = {
  items: Dispute[];
  /** The `cursor` of the next page, if any. */
  next: string | null;
};

/** A player's answer to a dispute. */
export type DisputeReply = {
  seq: number;
  /** RFC 3339, in UTC. */
  at: string;
  player: string;
  /** Null once they are erased. */
  name: string | null;
  seat: number;
  statement: string | null;
  /** A text is `sealed`, except for its author and the directors, until the deal in which it was written is over. The other sides read at once a dispute about a deal that is over. That of a private dispute stays sealed for all but the table. It is `erased` with its author. */
  statement_state: "erased" | "sealed" | "shown";
  /** In hex. Given with the text. */
  salt: string | null;
  /** What the log holds: the SHA-256 of the salt's bytes and the text. */
  digest: string;
};

/** What a player objects to, and why. */
export type DisputeRequest = {
  /** The seq of the event in dispute. */
  event: number;
  statement: string;
  /** Which of your seats objects. */
  seat?: number | null;
  /** Its statements are for the table and its directors only. An appeal is private anyway if its dispute is. By default `true`. */
  private?: boolean;
};

/** The player who opened the dispute took it back. */
export type DisputeWithdrawn = {
  type: "dispute_withdrawn";
  dispute: number;
};

/** Show and double these penalty cards, or none. */
export type Double = {
  type: "double";
  cards: string[];
};

/** This seat showed and doubled these cards, or none. */
export type Doubled = {
  type: "doubled";
  seat: number;
  cards: string[];
};

/** This seat showed and doubled this card. */
export type DoubledCard = {
  /** Seats count from 0. */
  seat: number;
  /** A rank, then a suit: `QS` is the queen of spades, `TH` the ten of hearts. */
  card: string;
  /** Who led the trick, if the seat took its own card and the leader gains. */
  leader?: number | null;
};

/** A round that does not follow from the results before it, and what becomes of it. */
export type DrawChange = {
  round: number;
  /** A knockout's round is `redrawn` by itself, or `taken_back` if too few are left for it. A Swiss round `can_be_redrawn`. Either `stands` once a table that would change has begun. */
  outcome: "can_be_redrawn" | "redrawn" | "stands" | "taken_back";
  /** The numbers of those that would change. */
  tables: number[];
  /** Those of them at which play has begun. */
  begun: number[];
};

/** Whether the draw follows from the results. */
export type DrawCheck = {
  /** Null if it does. */
  draw: DrawChange | null;
};

/** A house bot has no `player`. It has an `entrant` when it stands in as a partner. */
export type DrawnSeat = {
  entrant: number | null;
  player: string | null;
};

/** Throw the hand in for this deal. */
export type Drop = {
  type: "drop";
};

/** This seat threw its hand in. */
export type Dropped = {
  type: "dropped";
  seat: number;
};

/** Every table's result on one deal, side by side. */
export type DuplicateDeal = {
  round: number;
  /** The deal's number in the round, from 1. */
  number: number;
  /** The most matchpoints that a seat can earn on it. */
  top: number;
  results: DealAtTable[];
};

/** One page of a list. */
export type DuplicateDealPage = {
  items: DuplicateDeal[];
  /** The `cursor` of the next page, if any. */
  next: string | null;
};

/** A piece of text, for a client that has no reader of Markdown. */
export type Element = {
  /** As in HTML, such as `h2`, `p`, `td` or `code`. */
  tag: string;
  children: Array<string | Element>;
};

/** The last line, without which an export is incomplete. A player's holds nothing more. */
export type EndLine = {
  type: "end";
  standings?: Placing[] | null;
  names?: { [key: string]: string } | null;
  checkpoint?: Checkpoint | null;
};

/** After the start, `players` make a new `entrant`, or fill the empty place in one. */
export type EnteredLate = {
  type: "entered_late";
  players: string[];
  entrant: number;
  rounds?: number | null;
};

/** What an entry list would do. */
export type EntryListPreview = {
  rows: PreviewRow[];
  warnings: string[];
};

/** What an entry list did. */
export type EntryListReport = {
  entries: TournamentEntry[];
  /** The accounts that were made for it. */
  registered: NewPlayer[];
  warnings: string[];
};

/** An entry. Sending it again changes the partner. */
export type EntryRequest = {
  /** For the organiser: whom to enter. */
  player?: string | null;
  partner?: string | null;
  /** Any text. Its SHA-256 goes into the draw and every shuffle. */
  entropy?: string | null;
  /** The invite of a private tournament, for those who are not in it. */
  invite?: string | null;
};

export type EventData = GameCreated
  | SeatTaken
  | SeatLeft
  | GameStarted
  | Reseated
  | CutWon
  | TimeGivenBack
  | Resigned
  | Aborted
  | PoolShared
  | GameEnded
  | GameReleased
  | Dealt
  | Anted
  | PhaseOpened
  | CardTurned
  | TrumpSet
  | TrumpCalled
  | DeclarerNamed
  | ContractChosen
  | Doubled
  | BidMade
  | Passed
  | Declared
  | Challenged
  | Robbed
  | CardsDrawn
  | Discarded
  | Stayed
  | Dropped
  | TrumpsAnnounced
  | CardsShown
  | HandShown
  | Signalled
  | CardPlayed
  | TrickWon
  | WentOut
  | StakeRaised
  | RaiseAccepted
  | StakeAgreed
  | Conceded
  | ClaimMade
  | ClaimAccepted
  | ClaimRejected
  | ClaimWithdrawn
  | ClaimSettled
  | DealStopped
  | DealScored
  | StakePaid
  | DealerChosen
  | LedOutOfTurn
  | RevokeClaimed
  | RevokeAdmitted
  | PlayRewound
  | PenaltyNoted
  | RedealAsked
  | RedealAccepted
  | RedealRejected
  | DealThrownIn
  | TrickCounted
  | ScoreAccepted
  | DisputeOpened
  | DisputeWithdrawn
  | RulingMade
  | DirectorLooked
  | SeatSubstituted
  | Forfeited
  | ForfeitMoved
  | ForfeitUndone
  | TableReplaced
  | DisputeAnswered
  | RedealDemanded
  | SeatTakenOver
  | SeatAway
  | SeatBack
  | SeatDeclined
  | BotsSeated
  | RematchOffered
  | SlipWritten
  | SlipConfirmed
  | SlipCounted
  | SeatMoved
  | SeatGivenToBot;

/** An event of the tournament's log. */
export type EventLine = {
  type: "event";
  event: unknown;
  cursor: string;
};

export type Exclude = {
  reason?: string | null;
};

export type Exclusion = {
  player: string;
  name: string;
  reason: string | null;
  by: string;
  at: string;
};

/** One page of a list. */
export type ExclusionPage = {
  items: Exclusion[];
  /** The `cursor` of the next page, if any. */
  next: string | null;
};

export type ExplainedChoice = {
  action: Action;
  label: string;
  /** What follows from it. */
  help: string;
};

/** The first event that does not verify, and the check that it fails. */
export type Fault = {
  seq: number;
  check: "chain" | "commitment" | "receipt" | "rules" | "shuffle" | "signature";
  detail: string;
};

/** A finished game, or a correction of one. A private game's entry has only its `position`. `corrects` is the position of the game's first entry, or null in that entry. `result` is the official one at event `seq`, and null when the game is void. `players` and `sides` go by seat, with null for a house bot. */
export type FeedEntry = {
  position: number;
  game?: string;
  seq?: number;
  corrects?: number | null;
  ruleset?: string;
  rated?: boolean;
  tournament?: string | null;
  ended_at?: string;
  players?: Array<string | null>;
  sides?: number[];
  result?: Result | null;
};

/** One page of a list. */
export type FeedEntryPage = {
  items: FeedEntry[];
  /** The `cursor` of the next page, if any. */
  next: string | null;
};

/** An event as a spectator saw it at the time. `hash` is that of the whole event. */
export type FeedEvent = {
  seq: number;
  /** RFC 3339, in UTC. */
  at: string;
  by: Actor;
  data: FeedEventData;
  hash: string;
};

export type FeedEventData = GameCreated
  | SeatTaken
  | SeatLeft
  | GameStarted
  | Reseated
  | CutWon
  | TimeGivenBack
  | Resigned
  | Aborted
  | PoolShared
  | GameEnded
  | GameReleased
  | Dealt
  | Anted
  | PhaseOpened
  | CardTurned
  | TrumpSet
  | TrumpCalled
  | DeclarerNamed
  | ContractChosen
  | Doubled
  | BidMade
  | Passed
  | Declared
  | Challenged
  | Robbed
  | CardsDrawn
  | Discarded
  | Stayed
  | Dropped
  | TrumpsAnnounced
  | CardsShown
  | HandShown
  | Signalled
  | CardPlayed
  | TrickWon
  | WentOut
  | StakeRaised
  | RaiseAccepted
  | StakeAgreed
  | Conceded
  | ClaimMade
  | ClaimAccepted
  | ClaimRejected
  | ClaimWithdrawn
  | ClaimSettled
  | DealStopped
  | DealScored
  | StakePaid
  | DealerChosen
  | LedOutOfTurn
  | RevokeClaimed
  | RevokeAdmitted
  | PlayRewound
  | PenaltyNoted
  | RedealAsked
  | RedealAccepted
  | RedealRejected
  | DealThrownIn
  | TrickCounted
  | ScoreAccepted
  | DisputeOpened
  | DisputeWithdrawn
  | RulingMade
  | DirectorLooked
  | SeatSubstituted
  | Forfeited
  | ForfeitMoved
  | ForfeitUndone
  | TableReplaced
  | DisputeAnswered
  | RedealDemanded
  | SeatTakenOver
  | SeatAway
  | SeatBack
  | SeatDeclined
  | BotsSeated
  | RematchOffered
  | SlipWritten
  | SlipConfirmed
  | SlipCounted
  | SeatMoved
  | SeatGivenToBot
  | TournamentCreated
  | TournamentRenamed
  | ConditionsChanged
  | DirectorsAppointed
  | PlayerEntered
  | EnteredLate
  | PlayerWithdrew
  | PlayerReinstated
  | DealsUploaded
  | TournamentStarted
  | RoundOpened
  | RoundRedrawn
  | RoundTakenBack
  | TableReopened
  | PlayerSubstituted
  | TableScored
  | RoundClosed
  | TournamentEnded;

/** One event of a game or of a tournament. */
export type FeedItem = {
  position: number;
  /** Null in a tournament's own log. */
  game: string | null;
  /** Also set for one of its tables. */
  tournament: string | null;
  event: FeedEvent;
  /** Goes on after this item. */
  cursor: string;
  /** The game's, if you made it with any. */
  metadata?: { [key: string]: string };
};

/** Positions rise, with gaps for what you may not read or did not ask for. */
export type FeedPage = {
  items: FeedItem[];
  /** Goes on after these items, and any gap behind them. */
  cursor: string;
  /** If false, ask again at once, even with no items. */
  caught_up: boolean;
};

/** Something worth a director's attention, at the event `seq`. It accuses nobody. */
export type Finding = {
  kind: "claim" | "lead_out_of_turn" | "long_think" | "revoke" | "ruling" | "timeout" | "unsolved_claim" | "unverified";
  seq: number;
  detail: string;
  deal: number | null;
  seat: number | null;
  card: string | null;
  /** For a card: how many the deal's tricks held before it. */
  play_index: number | null;
};

/** Some events of a table, and their views. */
export type Footage = {
  events: SeenEvent[];
  /** For each event, what it changes in the view with all hands open. Merge an object into the value before it, also into a list, by index. Anything else replaces it. */
  frames: Array<{ [key: string]: unknown }>;
};

/** These seats' sides forfeit in place of those before, which gives these `places`. */
export type ForfeitMoved = {
  type: "forfeit_moved";
  seats: number[];
  /** One entry for each seat. */
  places: number[];
};

/** The table to end, and a `seat` of the side that loses it, or the `seats` of several. */
export type ForfeitRequest = {
  game: string;
  seat?: number | null;
  seats?: number[] | null;
  /** The table is forfeited already, and these sides lose it instead. By default `false`. */
  move?: boolean;
};

/** The game goes on. If its cards were released, the deals to come follow from a new secret. */
export type ForfeitUndone = {
  type: "forfeit_undone";
  commitment?: string | null;
  secret?: string | null;
};

/** The game was ended, with these seats' sides last. If `by` has the id of the tournament or of the game, no person decided it: the players had withdrawn, or erased their accounts. */
export type Forfeited = {
  type: "forfeited";
  seats: number[];
};

/** Pins the rules, and commits to the secret from which all shuffles follow. */
export type GameCreated = {
  type: "game_created";
  id: string;
  ruleset: string;
  rules_version: number;
  options: { [key: string]: boolean | number | string | null };
  seats: Seat[];
  visibility: "private" | "public";
  rated: boolean;
  hand_set: boolean;
  commitment: string;
  turn_seconds?: number | null;
  entropy?: string | null;
  directors?: string[];
  tournament?: string | null;
  fixed_deals?: number | null;
  embargo?: boolean;
  secret_given?: boolean;
  imported?: boolean;
  secret?: string | null;
  deals?: SetDeal[];
  /** Keeps the event's hash from giving its secret away. Hidden with the secret. */
  salt?: string | null;
  venue?: "in_person" | "online";
  fill_after?: number | null;
  transcript?: boolean;
  on_leave?: "bot" | "end";
  /** Matchmaking set this table. */
  matched?: boolean;
};

/** The table result. An aborted or voided game has no `places`; `losers` are placed last. */
export type GameEnded = {
  type: "game_ended";
  reason: "aborted" | "completed" | "forfeited" | "resigned" | "revoke" | "voided";
  /** One entry for each seat. */
  scores: number[];
  places?: number[] | null;
  losers?: number[];
};

/** Why the sides are placed as they are. */
export type GameEnding = {
  reason: "forfeit" | "left" | "played_out" | "resigned" | "revoke" | "set_by_director" | "void";
  /** Those placed last for that reason, whatever they scored. */
  seats: number[];
  /** With another `reason`: those placed last for leaving. */
  also_left?: number[];
};

/** A released game's record, with its players' names by id. */
export type GameLine = {
  type: "game";
  id: string;
  names: { [key: string]: string };
  record: unknown;
  cursor: string;
  notes?: Note[];
  /** Those that anyone may read. */
  statements?: Said[];
  /** Their names, by seat. */
  guests?: { [key: string]: string };
};

/** A game whole, for `triomphe verify`. */
export type GameRecord = {
  format: number;
  events: SeenEvent[];
  checkpoint: Checkpoint;
};

/** All of the game is now open to whoever may read it. */
export type GameReleased = {
  type: "game_released";
  secret: string;
};

/** What the caller may do at a game, besides playing it. */
export type GameRights = {
  /** May see every hand, audit it, and rule on it. */
  director: boolean;
  /** May rule on what is not an appeal. */
  first_hearing: boolean;
  /** May hear an appeal. */
  appeals: boolean;
};

/** The last seat was filled. */
export type GameStarted = {
  type: "game_started";
};

/** This seat's side loses these points in `deal`: by default the one in play, or the last. */
export type GivePenalty = {
  type: "penalty";
  /** Seats count from 0. */
  seat: number;
  points: number;
  deal?: number | null;
};

/** Somebody with no account, at a table with real cards. */
export type GuestSeat = {
  type: "guest";
  /** In any script, without control characters. */
  name: string;
};

/** This seat's hand lies open to the seats in `to`, for the rest of the deal. */
export type HandShown = {
  type: "hand_shown";
  seat: number;
  to: number[];
  cards?: string[];
  /** Keeps the event's hash from giving its secret away. Hidden with the secret. */
  salt?: string | null;
};

/** `games` counts those on different sides: the better place wins. `partnered` is the rest. */
export type HeadToHead = {
  ruleset: string;
  games: number;
  wins: number;
  losses: number;
  draws: number;
  partnered: number;
};

/** One page of a list. */
export type HeadToHeadPage = {
  items: HeadToHead[];
  /** The `cursor` of the next page, if any. */
  next: string | null;
};

/** A node that can serve. */
export type Health = {
  status: "ok";
  database: "postgres" | "sqlite";
  /** Play goes on while it is down. */
  redis: "down" | "unused" | "up";
};

/** The audit of a PBN or LIN file. */
export type ImportReport = {
  boards: BoardReport[];
  warnings: ReadWarning[];
  /** The import, if it was stored. */
  id?: string;
};

/** An import, as it is listed. */
export type ImportSummary = {
  id: string;
  filename: string | null;
  /** The first that the file names. */
  event: string | null;
  boards: number;
  visibility: "private" | "public";
  created_at: string;
};

/** One page of a list. */
export type ImportSummaryPage = {
  items: ImportSummary[];
  /** The `cursor` of the next page, if any. */
  next: string | null;
};

/** A new token. */
export type IssuedToken = {
  id: string;
  label: string;
  scopes: Array<"account" | "direct" | "organize" | "play" | "read">;
  created_at: string;
  /** The secret. It is never shown again. */
  token: string;
  /** A `device` has signed in, and an `app` came by OAuth. */
  kind: "app" | "device" | "personal";
  expires_at: string | null;
  /** To within a minute. */
  last_used_at: string | null;
  /** What the app calls itself. */
  client: string | null;
  /** The site that the app really is. */
  origin: string | null;
  /** Who else was given it, or had the link or password that it came by. */
  made_by: Maker | null;
  /** If the calling token revokes one of these, this ends too. */
  ends_with: string[];
  /** It ends if the calling token sets a password. */
  ends_with_password: boolean;
};

/** `players` counts the whole leaderboard, not only this page. */
export type LeaderboardPage = {
  items: LeaderboardRow[];
  next: string | null;
  players: number;
};

export type LeaderboardRow = {
  rating: number;
  mu: number;
  sigma: number;
  games: number;
  wins: number;
  provisional: boolean;
  rank: number;
  player: string;
  name: string;
  bot: boolean;
};

/** The player from whom a house bot took the seat over. Its place is theirs. */
export type Leaver = {
  player: string;
  /** Null once they are erased. */
  name: string | null;
};

/** Unless it `stands`, the card went back. An `exposed` one must be played when it can be. */
export type LedOutOfTurn = {
  type: "led_out_of_turn";
  seat: number;
  /** A rank, then a suit: `QS` is the queen of spades, `TH` the ten of hearts. */
  card: string;
  stands: boolean;
  exposed: boolean;
};

/** Signs one device in, once. */
export type Link = {
  /** For `POST /v1/sessions`. */
  code: string;
  /** The page that takes the code. */
  url: string;
  expires_at: string;
};

/** A game in the lobby. Of its play, it says only who is awaited, and how it ended. */
export type ListedGame = {
  id: string;
  ruleset: string;
  status: "aborted" | "finished" | "playing" | "waiting";
  visibility: "private" | "public";
  rated: boolean;
  imported: boolean;
  released: boolean;
  tournament: string | null;
  turn_seconds: number | null;
  seats: ListedSeat[];
  /** RFC 3339, in UTC. */
  created_at: string;
  ended_at: string | null;
  /** The seats that must act. Empty if you may not watch. */
  to_act: number[];
  /** When their time runs out. */
  deadline: string | null;
  /** Closed to you until its round ends, unless you direct it. */
  embargoed: boolean;
  /** As in its view. Null while it is `embargoed`. */
  official_result: Result | null;
  /** As in its view. Null while it is `embargoed`. */
  ending: GameEnding | null;
  /** True while only matchmaking fills its empty seats. */
  matchmaking?: boolean;
};

/** One page of a list. */
export type ListedGamePage = {
  items: ListedGame[];
  /** The `cursor` of the next page, if any. */
  next: string | null;
};

/** A sign-in link that somebody else made for you, without its code. */
export type ListedLink = {
  id: string;
  made_by: Maker;
  created_at: string;
  expires_at: string;
  /** When a device signed in with it. */
  used_at: string | null;
};

/** One page of a list. */
export type ListedLinkPage = {
  items: ListedLink[];
  /** The `cursor` of the next page, if any. */
  next: string | null;
};

/** A seat holds a `player` or a house `bot`. Otherwise it is open, or `reserved` for someone. */
export type ListedSeat = {
  player: string | null;
  name: string | null;
  bot: "club" | "expert" | "random" | null;
  reserved: string | null;
  /** Once the game has ended. */
  leaver?: Leaver;
};

/** Somebody other than its owner who had a way into an account. */
export type Maker = {
  id: string;
  /** Null once they are erased. */
  name: string | null;
};

/** The game that the caller wants to play. */
export type MatchRequest = {
  /** A `key` from /v1/rulesets. */
  ruleset: string;
  options?: { [key: string]: boolean | number | string | null };
  /** The time for each choice, after which a house bot makes it. */
  turn_seconds?: number | null;
  /** Seconds after which house bots take the empty seats. */
  fill_after?: number | null;
  /** With `bot`, a house bot plays on for whoever resigns or walks away. They are placed last, and the game is rated for them alone. By default `"end"`. */
  on_leave?: "bot" | "end";
  /** A player's id. Two who name each other sit as one side. */
  partner?: string | null;
  /** Programs and people are matched apart, unless both send true. By default `false`. */
  mixed?: boolean;
};

/** The caller's account, and the token that they called with. */
export type Me = {
  id: string;
  name: string;
  role: "admin" | "organizer" | "player";
  created_at: string;
  token_id: string;
  scopes: Array<"account" | "direct" | "organize" | "play" | "read">;
  /** A program plays this account. */
  bot: boolean;
  has_password: boolean;
};

/** The caller sits here. */
export type MySeat = {
  type: "me";
};

/** A game to be made. Only `ruleset` is required. */
export type NewGame = {
  /** A `key` from /v1/rulesets. */
  ruleset: string;
  options?: { [key: string]: boolean | number | string | null };
  /** In order of play. Without it you take seat 0, and the rest are open. For a back end, all are open. */
  seats?: Array<MySeat | OpenSeat | BotSeat | ReservedSeat | GuestSeat> | null;
  /** The first deals, set by hand. */
  deals?: SetDeal[];
  /** By default `"public"`. */
  visibility?: "private" | "public";
  /** False opts out of the leaderboard. By default `true`. */
  rated?: boolean;
  /** The time for each choice, after which a house bot makes it. */
  turn_seconds?: number | null;
  /** Any unguessable text. Its SHA-256 goes into every shuffle. */
  entropy?: string | null;
  /** Who rules on disputes. For organisers and admins. */
  directors?: string[];
  /** `in_person` is never dealt: its log holds the table's slips. By default `"online"`. */
  venue?: "in_person" | "online";
  /** Copies `deals` from a real table, with every seat yours. Mistakes in play stand, you may audit it at any time, and it ends with those deals. By default `false`. */
  transcript?: boolean;
  /** With `bot`, a house bot plays on for whoever resigns or walks away. They are placed last, and the game is rated for them alone. By default `"end"`. */
  on_leave?: "bot" | "end";
  /** Your own notes: up to 2048 bytes of keys and values, in UTF-8. Only you see them, in the view and on the feed. */
  metadata?: { [key: string]: string };
};

/** A comment on one event. */
export type NewNote = {
  /** The event's seq. */
  at: number;
  text: string;
};

/** A new player, with their first token. */
export type NewPlayer = {
  id: string;
  /** As it was normalised. */
  name: string;
  /** It has every scope, and is never shown again. */
  token: string;
  /** For an organiser who plays in the online event. `token` is then empty. */
  link?: Link;
};

/** How a season adds its tournaments up. */
export type NewSeason = {
  /** In any script, without control characters. */
  name: string;
  /** For first place, second, and so on. Tied places share theirs equally. */
  points: number[];
  /** How many of a player's best results count. All, if left out. */
  best_of?: number | null;
};

/** A tournament's conditions of play. They can be changed until the start. */
export type NewTournament = {
  /** In any script, without control characters. */
  name: string;
  ruleset: string;
  format: "duplicate" | "knockout" | "round_robin" | "swiss";
  /** The ruleset's, as for a game. */
  options?: { [key: string]: boolean | number | string | null };
  /** Only where the game has partners; `fixed` if left out. */
  partnerships?: "fixed" | "rotating" | null;
  /** If left out: a whole round robin, log2 of a Swiss field, 1 duplicate. */
  rounds?: number | null;
  /** For duplicate only. Needed unless the rules fix a game's length. */
  deals_per_round?: number | null;
  /** In order. If left out, those usual for the format. */
  tie_breaks?: Array<"buchholz" | "head_to_head" | "score" | "sonneborn_berger" | "wins">
    | null;
  /** What becomes of those who do not fill a table. By default `"bots"`. */
  fill?: "bots" | "byes";
  /** Null for no clock. By default `60`. */
  turn_seconds?: number | null;
  /** By default `true`. */
  rated?: boolean;
  /** Rounds follow by themselves, and the last one finishes it. If left out: true online, and false with real cards. */
  auto_advance?: boolean | null;
  /** The pause before a round follows by itself. By default `0`. */
  break_seconds?: number;
  /** The organiser, if left out. */
  directors?: string[] | null;
  /** With real cards there is no clock, and `fill` is `byes`. By default `"online"`. */
  venue?: "in_person" | "online";
  /** A private one has an `invite`, and is unrated. By default `"public"`. */
  visibility?: "private" | "public";
  /** For a knockout only; `entry_order` if left out. */
  seeding?: "draw" | "entry_order" | null;
  /** What the wall's timer counts down from. It ends nothing. */
  round_minutes?: number | null;
  /** Who hears appeals. */
  appeals?: string[];
  /** Open each deal, once it is over at every table that plays it. By default `false`. */
  broadcast?: boolean;
  /** How many seconds after that a deal opens. By default `0`. */
  broadcast_delay?: number;
};

/** A new webhook. */
export type NewWebhook = {
  id: string;
  url: string;
  events: Array<"dispute_opened" | "game_ended" | "game_started" | "round_opened" | "ruling_made" | "seat_reserved" | "standings_changed" | "tournament_ended" | "your_turn">;
  tournament: string | null;
  created_at: string;
  /** When it was switched off. A test that succeeds undoes that. */
  disabled_at: string | null;
  /** Verifies each call. It is never shown again. */
  secret: string;
};

/** A comment on the event `at`. */
export type Note = {
  id: string;
  at: number;
  text: string;
  author: string;
  name: string | null;
  /** RFC 3339, in UTC. */
  written_at: string;
};

/** One page of a game's notes. */
export type NotePage = {
  items: Note[];
  next: string | null;
  /** Whether you may add one. */
  may_write: boolean;
};

/** News of one of your games. Ignore types that you do not know. */
export type Notice = {
  type: "game_ended" | "game_started" | "seat_reserved" | "your_turn";
  /** The game's id. */
  game: string;
  tournament: string | null;
  view: View;
};

/** Anyone who can see the game may sit here. */
export type OpenSeat = {
  type: "open";
};

/** The deal in play is thrown in and dealt again. */
export type OrderRedeal = {
  type: "redeal";
};

/** Where you are to play now. */
export type OwnTable = {
  round: number;
  number: number;
  game: string;
};

/** A tournament that you are in, or have been asked to play in. */
export type OwnTournament = {
  id: string;
  name: string;
  status: "aborted" | "finished" | "playing" | "waiting";
  venue: "in_person" | "online";
  seq: number;
  entered: boolean;
  /** To accept, enter with one of them as `partner`. */
  invited_by: Participant[];
  table: OwnTable | null;
};

/** One page of a list. */
export type OwnTournamentPage = {
  items: OwnTournament[];
  /** The `cursor` of the next page, if any. */
  next: string | null;
};

/** A player in a tournament. An erased player has no name. */
export type Participant = {
  player: string;
  name: string | null;
};

/** One page of a list. */
export type ParticipantPage = {
  items: Participant[];
  /** The `cursor` of the next page, if any. */
  next: string | null;
};

/** Decline what is asked, or lay no card. */
export type Pass = {
  type: "pass";
};

/** This seat declined, or laid no card. */
export type Passed = {
  type: "passed";
  seat: number;
};

/** A new password. `current` is needed when there is one. */
export type PasswordChange = {
  password: string;
  current?: string | null;
};

/** This seat's offence adds these points when the deal is scored. */
export type PenaltyNoted = {
  type: "penalty_noted";
  seat: number;
  offence: "misdeal" | "out_of_turn" | "revoke";
  /** One entry for each seat. */
  points: number[];
};

/** The deal moved on to a phase, in which this seat is first. */
export type PhaseOpened = {
  type: "phase_opened";
  phase: string;
  seat: number;
};

/** An entrant's place in an export's standings. */
export type Placing = {
  rank: number;
  entrant: number;
  players: string[];
  points: number;
  percentage: number | null;
};

/** A seat, and one of its cards. */
export type Play = {
  seat: number;
  /** A rank, then a suit: `QS` is the queen of spades, `TH` the ten of hearts. */
  card: string;
};

/** Play a card to the trick, or lay it on a row. `civil` says "Pam be civil" in Loo. */
export type PlayCard = {
  type: "play";
  /** A rank, then a suit: `QS` is the queen of spades, `TH` the ten of hearts. */
  card: string;
  /** By default `false`. */
  civil?: boolean;
};

/** The card played at `seq`. Its seat's side plays for it, and every other seat against. */
export type PlayCost = {
  seq: number;
  seat: number;
  /** A rank, then a suit: `QS` is the queen of spades, `TH` the ten of hearts. */
  card: string;
  /** What it gave up. Null when not solved, in a layout, or if unlawful. */
  cost: number | null;
  /** The cards that cost 0. */
  best: string[];
  /** What the side could be sure of in the deal, before the card. */
  worth: number | null;
};

/** This seat's card in `trick`, and all played after it, went back to the hands. */
export type PlayRewound = {
  type: "play_rewound";
  seat: number;
  trick: number;
  cards: string[];
};

/** A record's views. */
export type Playback = {
  /** For each event, what it changes in the view with all hands open. Merge an object into the value before it, also into a list, by index. Anything else replaces it. */
  frames: Array<{ [key: string]: unknown }>;
};

export type PlayerEntered = {
  type: "player_entered";
  player: string;
  partner: string | null;
  entropy: string | null;
};

/** The first line of a player's export. */
export type PlayerHead = {
  type: "player";
  format: number;
  id: string;
  name: string;
  cursor: string;
};

/** A player, as anyone may see them. */
export type PlayerName = {
  id: string;
  name: string;
};

/** One page of a list. */
export type PlayerNamePage = {
  items: PlayerName[];
  /** The `cursor` of the next page, if any. */
  next: string | null;
};

export type PlayerReinstated = {
  type: "player_reinstated";
  player: string;
};

/** `table` is where the seat changes hands at once, if the player's game is still going on. */
export type PlayerSubstituted = {
  type: "player_substituted";
  player: string;
  substitute: string;
  director: string;
  table: number | null;
};

/** A token for one of a back end's players, with the scopes `read` and `play`. */
export type PlayerToken = {
  /** The secret. It is never shown again. */
  token: string;
  expires_at: string;
};

/** How long a player's token is to last. */
export type PlayerTokenRequest = {
  /** Seconds. By default `3600`. */
  expires_in?: number;
};

/** With `alone`, their partner stays in. */
export type PlayerWithdrew = {
  type: "player_withdrew";
  player: string;
  alone?: boolean;
};

/** What was left in the pool at the end went back to the seats. */
export type PoolShared = {
  type: "pool_shared";
  /** One entry for each seat. */
  points: number[];
};

/** A line of an entry list, as it is read. */
export type PreviewRow = {
  line: number;
  player: string;
  partner: string | null;
  /** Whether `player` has an account. */
  known: boolean;
  partner_known: boolean | null;
  /** It names an account that you neither made nor have entered before. */
  stranger: boolean;
  /** The names in it that are such accounts. */
  strangers: string[];
};

/** An error, as RFC 9457 has it. */
export type ProblemDetails = {
  type: string;
  /** The name of the HTTP status. */
  title: string;
  status: number;
  /** What went wrong. It is stable: branch on this. */
  code: string;
  /** What to do about it, for a person to read. */
  detail: string;
  /** A finer stable code, where `code` has several causes. */
  reason?: string | null;
};

export type Profile = {
  id: string;
  name: string;
  created_at: string;
  excluded: boolean;
  ratings: RulesetRating[];
  bot: boolean;
};

/** What is being asked, and what each answer means. */
export type Prompt = {
  text: string;
  /** All of `legal`, and then of `may`. */
  choices: ExplainedChoice[];
  /** What scores in this deal, where cards or a contract do. */
  goal: string | null;
  /** The name of each of the game's contracts. */
  contracts: { [key: string]: string };
  /** What the rows of `sheet` lack to add up to `scores`. */
  antes: ScoreLine | null;
  /** What `club` would do, if all the others are house bots. */
  hint: Action | null;
  /** Those that each seat has taken in this deal. */
  penalty_cards: Array<string[]>;
};

/** A text as a QR code. */
export type QrCode = {
  /** A QR code: a string for each row, `1` for dark, with no margin. */
  qr: string[];
};

/** An open dispute, in a director's queue. */
export type QueuedDispute = {
  game: string;
  seq: number;
  /** RFC 3339, in UTC. */
  at: string;
  player: string;
  /** Null once they are erased. */
  name: string | null;
  seat: number;
  /** The seq of the event in dispute. */
  event: number;
  status: "open" | "ruled" | "withdrawn";
  /** While it is open, for ten minutes at most. */
  stops_clock: boolean;
  /** The latest ruling on it. */
  ruling: number | null;
  statement: string | null;
  /** A text is `sealed`, except for its author and the directors, until the deal in which it was written is over. The other sides read at once a dispute about a deal that is over. That of a private dispute stays sealed for all but the table. It is `erased` with its author. */
  statement_state: "erased" | "sealed" | "shown";
  /** In hex. Given with the text. */
  salt: string | null;
  /** What the log holds: the SHA-256 of the salt's bytes and the text. */
  digest: string;
  ruleset: string;
  tournament: string | null;
  private: boolean;
  /** The event in dispute is a ruling. */
  appeal: boolean;
  replies: DisputeReply[];
};

/** One page of a list. */
export type QueuedDisputePage = {
  items: QueuedDispute[];
  /** The `cursor` of the next page, if any. */
  next: string | null;
};

/** Offer to raise the stake by one counter. */
export type Raise = {
  type: "raise";
};

/** This seat accepted the higher stake for its side. */
export type RaiseAccepted = {
  type: "raise_accepted";
  seat: number;
};

/** A higher stake that the seats `waiting` have yet to answer, in that order. */
export type RaiseView = {
  seat: number;
  stake: number;
  waiting: number[];
};

/** A player's figures after one game. `position` is the game's in the results feed. */
export type RatedGame = {
  rating: number;
  mu: number;
  sigma: number;
  games: number;
  wins: number;
  provisional: boolean;
  position: number;
  game: string;
  at: string;
  place: number;
  change: number;
};

/** One page of a list. */
export type RatedGamePage = {
  items: RatedGame[];
  /** The `cursor` of the next page, if any. */
  next: string | null;
};

/** Something in the file that could not be read, and what was done instead. */
export type ReadWarning = {
  line: number;
  detail: string;
};

/** Ask for the cards to be dealt again. */
export type Redeal = {
  type: "redeal";
};

/** This seat agreed to a redeal. */
export type RedealAccepted = {
  type: "redeal_accepted";
  seat: number;
};

/** This seat asked for the cards to be dealt again. */
export type RedealAsked = {
  type: "redeal_asked";
  seat: number;
  answering: number[];
};

/** This seat's hand had the right to a redeal. The same seat then chooses the contract. */
export type RedealDemanded = {
  type: "redeal_demanded";
  seat: number;
};

/** This seat refused a redeal. */
export type RedealRejected = {
  type: "redeal_rejected";
  seat: number;
};

/** A request for a redeal that the seats `waiting` have yet to answer. */
export type RedealView = {
  seat: number;
  waiting: number[];
};

/** Who is joining. A name is unique, whatever its letter case. */
export type Registration = {
  /** In any script, without control characters. */
  name: string;
  password?: string | null;
  /** A program plays this account. This is for good. By default `false`. */
  bot?: boolean;
};

/** Refuse the claim: play goes on. */
export type RejectClaim = {
  type: "reject_claim";
};

/** Refuse a redeal: the deal stands. */
export type RejectRedeal = {
  type: "reject_redeal";
};

/** The same seats were invited to this new game, in place of any offered before. */
export type RematchOffered = {
  type: "rematch_offered";
  game: string;
};

/** The name that a player is to have. */
export type Renaming = {
  /** In any script, without control characters. */
  name: string;
};

/** A whole game. `steps` has what happened before the first deal. */
export type Replay = {
  steps: ReplayStep[];
  deals: ReplayDeal[];
};

/** One deal, from the event at `seq` to the one at `last_seq`. */
export type ReplayDeal = {
  number: number;
  board: number;
  dealer: number;
  seq: number;
  last_seq: number;
  /** As dealt; null where hidden. */
  hands: Array<string[] | null>;
  stock: string[];
  tricks: ReplayTrick[];
  /** A trick that is not complete. */
  trick: ReplayPlay[];
  steps: ReplayStep[];
  trump: "C" | "D" | "H" | "S" | null;
  turned: string | null;
  contract: string | null;
  declarer: number | null;
  /** Null until the deal is scored. */
  points: number[] | null;
};

/** A card played to a trick. */
export type ReplayPlay = {
  seat: number;
  /** A rank, then a suit: `QS` is the queen of spades, `TH` the ten of hearts. */
  card: string;
  seq: number;
  by: Actor;
  /** From the opening of the choice to this event; null if nobody chose. */
  think_ms: number | null;
};

/** Any event but a card of a trick. Cards laid in a layout, or taken back, are steps. */
export type ReplayStep = {
  seq: number;
  /** RFC 3339, in UTC. */
  at: string;
  by: Actor;
  data: EventData;
  /** From the opening of the choice to this event; null if nobody chose. */
  think_ms: number | null;
};

/** A complete trick. */
export type ReplayTrick = {
  plays: ReplayPlay[];
  winner: number;
};

/** A player's answer to a dispute. */
export type ReplyRequest = {
  statement: string;
};

/** Partners were drawn. Seat `i` now holds whoever sat at `order[i]`. */
export type Reseated = {
  type: "reseated";
  /** One entry for each seat. */
  order: number[];
};

/** Empty until this player takes it. A back end's own player is seated at once. */
export type ReservedSeat = {
  type: "reserved";
  player: string;
};

/** Give up the game: this side is placed last. */
export type Resign = {
  type: "resign";
};

/** This seat gave up the game. When the clock caused it, the seat had walked away. */
export type Resigned = {
  type: "resigned";
  seat: number;
};

/** Partners each show their side's score and place. Equal scores share a place. */
export type Result = {
  /** One entry for each seat. */
  scores: number[];
  /** One entry for each seat. */
  places: number[];
};

/** This seat took back its own revoke. */
export type RevokeAdmitted = {
  type: "revoke_admitted";
  seat: number;
  trick: number;
};

/** This seat said that `offender` revoked in `trick`, and the log decided. */
export type RevokeClaimed = {
  type: "revoke_claimed";
  seat: number;
  offender: number;
  trick: number;
  remedy: "correction" | "penalty";
  upheld: boolean;
};

/** Take the turned card, and whatever comes with it. */
export type Rob = {
  type: "rob";
};

/** This seat took these cards face up. `left` is the plain card that ended the run. */
export type Robbed = {
  type: "robbed";
  seat: number;
  cards: string[];
  left?: string | null;
};

/** The role that a player is to have. */
export type RoleChange = {
  role: "admin" | "organizer" | "player";
};

/** Shows what the round's cards came from: its key, and any deals that were uploaded. */
export type RoundClosed = {
  type: "round_closed";
  round: number;
  key: string;
  deals: SetDeal[];
};

export type RoundOpened = {
  type: "round_opened";
  round: number;
  tables: Table[];
  byes: number[];
};

/** The open round's `tables` from now on. Those that do not change keep their games. */
export type RoundRedrawn = {
  type: "round_redrawn";
  round: number;
  tables: Table[];
  byes: number[];
};

/** The open round is no more, and its games count for nothing. */
export type RoundTakenBack = {
  type: "round_taken_back";
  round: number;
};

export type RulesPage = {
  /** `en` where there is no translation. */
  language: string;
  children: Array<string | Element>;
};

/** The game's own rules, and then those that it shares. */
export type RulesTree = {
  pages: RulesPage[];
};

/** All that a client needs to draw a game's set-up form and its table. */
export type Ruleset = {
  key: string;
  name: string;
  family: string;
  summary: string;
  /** The `rules_version` that new games get. */
  version: number;
  /** The numbers that can play. */
  players: number[];
  direction: "anticlockwise" | "clockwise";
  /** With the default options. */
  pack: string[];
  /** Each plain suit's ranks, highest first. */
  ranks: { [key: string]: string };
  suit_names: { [key: string]: string };
  rank_names: { [key: string]: string };
  /** A JSON Schema of the options. */
  options: { [key: string]: unknown };
  /** The options of a game that names none. */
  defaults: { [key: string]: boolean | number | string | null };
  /** The names of the suits and ranks in English, to choose pictures by. */
  signs: { [key: string]: string };
};

/** One page of a list. */
export type RulesetPage = {
  items: Ruleset[];
  /** The `cursor` of the next page, if any. */
  next: string | null;
};

/** `rank` is by rating, over all time. It is null while the account is excluded. */
export type RulesetRating = {
  rating: number;
  mu: number;
  sigma: number;
  games: number;
  wins: number;
  provisional: boolean;
  ruleset: string;
  rank: number | null;
};

/** A director's decision. It is known by its `seq`, and counts until it is superseded. */
export type Ruling = {
  game: string;
  seq: number;
  /** RFC 3339, in UTC. */
  at: string;
  director: string;
  /** Null once they are erased. */
  name: string | null;
  verdict: "dismissed" | "upheld";
  dispute: number | null;
  remedy: AdjustScore
    | GivePenalty
    | OrderRedeal
    | VoidGame
    | SetResult
    | AverageDeal
    | SettleClaim
    | TransferTricks
    | null;
  supersedes: number | null;
  superseded_by: number | null;
  reason: string | null;
  /** A text is `sealed`, except for its author and the directors, until the deal in which it was written is over. The other sides read at once a dispute about a deal that is over. That of a private dispute stays sealed for all but the table. It is `erased` with its author. */
  reason_state: "erased" | "sealed" | "shown";
  /** In hex. Given with the text. */
  salt: string | null;
  /** What the log holds: the SHA-256 of the salt's bytes and the text. */
  digest: string;
  /** What the ruleset made of a remedy in tricks. */
  scored: AdjustScore | null;
  /** Its director heard an appeal on a ruling of their own. */
  own_appeal: boolean;
  /** The rulings that the superseded one had let stand. */
  also_supersedes: number[];
  /** The rulings that the superseded one had overturned. They count again. */
  restores: number[];
};

/** A director's decision, known by this event's seq. It may supersede an earlier one. */
export type RulingMade = {
  type: "ruling_made";
  verdict: "dismissed" | "upheld";
  reason_digest: string;
  dispute?: number | null;
  remedy?: AdjustScore
    | GivePenalty
    | OrderRedeal
    | VoidGame
    | SetResult
    | AverageDeal
    | SettleClaim
    | TransferTricks
    | null;
  supersedes?: number | null;
  /** What the ruleset makes of a remedy in tricks. */
  scored?: AdjustScore | null;
  /** The rulings that the superseded one had let stand. */
  also_supersedes?: number[];
  /** The rulings that the superseded one had overturned. They count again. */
  restores?: number[];
};

/** One page of a list. */
export type RulingPage = {
  items: Ruling[];
  /** The `cursor` of the next page, if any. */
  next: string | null;
};

/** What a ruling would do. */
export type RulingPreview = {
  /** Null unless it would have one. */
  official_result: Result | null;
  warnings: string[];
  /** After all rulings, also for a game in play. */
  scores: number[];
  scored: AdjustScore | null;
  /** The rows that would change. */
  standings: StandingChange[];
  /** A later round that would no longer follow from it. */
  draw: DrawChange | null;
  ending: GameEnding | null;
};

/** A director's decision, on a dispute or of their own accord. */
export type RulingRequest = {
  /** Only `upheld` can have a `remedy`. */
  verdict: "dismissed" | "upheld";
  reason: string;
  /** The open dispute that this closes. */
  dispute?: number | null;
  remedy?: AdjustScore
    | GivePenalty
    | OrderRedeal
    | VoidGame
    | SetResult
    | AverageDeal
    | SettleClaim
    | TransferTricks
    | null;
  /** On appeal: the ruling that no longer counts. */
  supersedes?: number | null;
};

/** The statement or reason of the event `seq`, whose digest is that of `salt` and `text`. */
export type Said = {
  seq: number;
  text: string;
  salt: string;
};

/** This seat ended its review of the deal. */
export type ScoreAccepted = {
  type: "score_accepted";
  seat: number;
};

/** One reason for a score. */
export type ScoreLine = {
  text: string;
  /** One entry for each seat. */
  points: number[];
};

/** The next deal, and the forms of slip that the ruleset can score. */
export type ScorePad = {
  /** Null when the sheet is full. */
  deal: number | null;
  /** Null until a slip says who was first. */
  declarer: number | null;
  /** Those that are left to the declarer. */
  contracts: string[];
  /** If there is none, a slip gives `points`. */
  forms: SlipForm[];
  /** Why `deal` cannot be written. */
  closed: "game_is_void" | "result_was_set" | "totals_given" | null;
  /** The deals that were played after the game was decided. */
  set_aside: number[];
  unconfirmed: UnconfirmedDeal[];
};

/** A season, with those of its tournaments that you may see. */
export type Season = {
  id: string;
  name: string;
  organizer: string;
  points: number[];
  best_of: number | null;
  created_at: string;
  tournaments: TournamentSummary[];
};

/** A player's line in a season. Those with equal points share a rank. */
export type SeasonLine = {
  rank: number;
  player: string;
  name: string | null;
  points: number;
  /** In how many of its finished tournaments. */
  played: number;
};

/** One page of a list. */
export type SeasonLinePage = {
  items: SeasonLine[];
  /** The `cursor` of the next page, if any. */
  next: string | null;
};

/** A season, as it is listed. */
export type SeasonSummary = {
  id: string;
  name: string;
  organizer: string;
  points: number[];
  best_of: number | null;
  created_at: string;
};

/** One page of a list. */
export type SeasonSummaryPage = {
  items: SeasonSummary[];
  /** The `cursor` of the next page, if any. */
  next: string | null;
};

/** A seat holds a `player`, a house `bot` or a `guest`. Otherwise it is open, or `reserved`. */
export type Seat = {
  player?: string | null;
  bot?: "club" | "expert" | "random" | null;
  reserved?: string | null;
  guest?: boolean;
};

/** This seat ran out of time three times in a row, so the clock no longer waits for it. */
export type SeatAway = {
  type: "seat_away";
  seat: number;
};

/** The seat that was away takes its own turns again. */
export type SeatBack = {
  type: "seat_back";
  seat: number;
};

/** The player for whom this seat was reserved will not take it, so it is open. */
export type SeatDeclined = {
  type: "seat_declined";
  seat: number;
};

/** The table's creator gave this empty seat to a house bot. */
export type SeatGivenToBot = {
  type: "seat_given_to_bot";
  seat: number;
  level: "club" | "expert" | "random";
};

/** A player got up before the start, or the table's creator took a house bot out. */
export type SeatLeft = {
  type: "seat_left";
  seat: number;
};

/** Matchmaking moved this seat's player to the table `game`, so the seat is open. */
export type SeatMoved = {
  type: "seat_moved";
  seat: number;
  game: string;
};

/** Where to sit. */
export type SeatRequest = {
  /** Without it, the first that is reserved for you, or else open. */
  seat?: number | null;
  /** Any unguessable text. Its SHA-256 goes into every shuffle. */
  entropy?: string | null;
  /** The invite of a private game, for those who have no seat in it. */
  invite?: string | null;
};

/** Another player, or a house bot, took this seat over. */
export type SeatSubstituted = {
  type: "seat_substituted";
  seat: number;
  player?: string | null;
  bot?: "club" | "expert" | "random" | null;
};

/** A player sat down. `entropy` is the SHA-256 of what they added to the shuffles. */
export type SeatTaken = {
  type: "seat_taken";
  seat: number;
  player: string;
  entropy?: string | null;
};

/** A house bot plays on for the seat that resigned, which will be placed last. */
export type SeatTakenOver = {
  type: "seat_taken_over";
  seat: number;
  level: "club" | "expert" | "random";
};

/** A seat holds a `player` or a house `bot`. Otherwise it is open, or `reserved` for someone. */
export type SeatView = {
  player: string | null;
  name: string | null;
  bot: "club" | "expert" | "random" | null;
  reserved: string | null;
  /** Seats with the same side are partners. */
  side: number;
  /** How many cards the seat holds. */
  cards: number;
  /** Those that you can see, if it is not `you`. */
  shown: string[];
  /** Somebody with no account. */
  guest?: boolean;
  /** The clock takes its turns, without waiting. */
  away: boolean;
  /** Its player's account has `bot: true`. */
  program: boolean;
  leaver?: Leaver;
  /** For a back end's player: `name` without the back end's. */
  short_name?: string;
};

/** An event as the reader may see it. `hash` is always that of the whole event. */
export type SeenEvent = {
  seq: number;
  /** RFC 3339, in UTC. */
  at: string;
  by: Actor;
  data: EventData;
  hash: string;
};

/** One page of a list. */
export type SeenEventPage = {
  items: SeenEvent[];
  /** The `cursor` of the next page, if any. */
  next: string | null;
};

/** A player, with a new token for the device that signed in. */
export type Session = {
  id: string;
  name: string;
  /** It has every scope, and is never shown again. */
  token: string;
  expires_at: string;
};

/** A deal set by hand. The cards that it leaves out are shuffled under its `stock`. */
export type SetDeal = {
  hands: Array<string[]>;
  dealer?: number | null;
  /** Top card first. */
  stock?: string[];
  /** Trumps games only. Without it the dealer's last card is turned. */
  trump?: "C" | "D" | "H" | "S" | "none" | null;
  /** Trix and King, first deal only: who chooses first. */
  declarer?: number | null;
};

/** These are the scores of a game that has ended, however it did, and places go by them. */
export type SetResult = {
  type: "set_result";
  scores: number[];
};

/** The claim that was accepted gets this many of the rest, and the deal is scored again. */
export type SettleClaim = {
  type: "settle_claim";
  /** The seq of the claim. */
  claim: number;
  tricks: number;
};

/** A scored deal, as a line of the score sheet. */
export type SheetRow = {
  number: number;
  board: number;
  dealer: number;
  declarer: number | null;
  contract: string | null;
  trump: "C" | "D" | "H" | "S" | null;
  /** One entry for each seat. */
  points: number[];
  /** With `explain`: they add up to `points`. */
  lines?: ScoreLine[];
};

/** Signs one device in, once. */
export type SignInLink = {
  /** For `POST /v1/sessions`. */
  code: string;
  /** The page that takes the code. */
  url: string;
  expires_at: string;
  /** A QR code: a string for each row, `1` for dark, with no margin. */
  qr: string[];
};

/** Point at one of partner's cards. */
export type Signal = {
  type: "signal";
  /** A rank, then a suit: `QS` is the queen of spades, `TH` the ten of hearts. */
  card: string;
};

/** This seat pointed at a card of its partner, `to`. */
export type Signalled = {
  type: "signalled";
  seat: number;
  to: number;
  card?: string | null;
  /** Keeps the event's hash from giving its secret away. Hidden with the secret. */
  salt?: string | null;
};

/** A key that signs checkpoints, or once did. */
export type SigningKey = {
  /** The 32 bytes of an Ed25519 key, in hex. */
  public_key: string;
  algorithm: "Ed25519";
  /** RFC 3339, in UTC. */
  created_at: string;
  /** Null for the key in use. */
  retired_at: string | null;
};

/** One page of a list. */
export type SigningKeyPage = {
  items: SigningKey[];
  /** The `cursor` of the next page, if any. */
  next: string | null;
};

/** What happened in a deal, or only the deal's `points`, or only the whole game's `scores`. */
export type Slip = {
  /** By default the next. An earlier one is corrected. */
  deal?: number | null;
  contract?: string | null;
  /** Who chose the contract. The first deal sets the order. */
  declarer?: number | null;
  trump?: "C" | "D" | "H" | "S" | "none" | null;
  /** One entry for each seat. */
  bids?: number[];
  /** One entry for each seat. */
  tricks?: number[];
  /** For each seat: its diamonds, hearts, men or last two. */
  counts?: number[];
  /** Who took the king of hearts and each queen. */
  taken?: { [key: string]: number };
  doubled?: DoubledCard[];
  /** The order of going out. */
  out?: number[];
  points?: number[] | null;
  scores?: number[] | null;
  /** In a correction: this other deal gets the contract and points it had. */
  swap_with?: number | null;
};

/** A player of another side agreed to the slip that was written at that seq. */
export type SlipConfirmed = {
  type: "slip_confirmed";
  seat: number;
  slip: number;
  version?: number;
};

/** These points are deal `number`'s from now on, or without a number the whole game's. Once the game has ended, `places` are the new ones. With `last_deal`, the deals up to that one count, and any after it are set aside. */
export type SlipCounted = {
  type: "slip_counted";
  number: number | null;
  /** One entry for each seat. */
  points: number[];
  declarer?: number | null;
  contract?: string | null;
  trump?: "C" | "D" | "H" | "S" | null;
  places?: number[] | null;
  last_deal?: number | null;
};

/** What a slip gives for one contract, or for a game that has none. */
export type SlipForm = {
  contract: string | null;
  /** What `tricks` adds up to; 0 if it is left out. */
  tricks: number;
  /** What `counts` adds up to; 0 if it is left out. */
  counts: number;
  /** The cards that `counts` counts. If none, the last tricks. */
  counted: string[];
  /** The cards whose takers `taken` names. */
  taken: string[];
  /** The cards that may have been doubled. */
  doubled: string[];
  out: boolean;
  bids: boolean;
};

/** A slip, and the points that it gives. Without `seat` it is from whoever keeps the score. */
export type SlipWritten = {
  type: "slip_written";
  slip: Slip;
  /** One entry for each seat. */
  points: number[];
  seat?: number | null;
  version?: number;
  /** It counts at once, as its player runs the tournament. */
  unconfirmed?: boolean;
};

/** The higher stake stands. */
export type StakeAgreed = {
  type: "stake_agreed";
  stake: number;
};

/** What the deal adds to each seat's counters. */
export type StakePaid = {
  type: "stake_paid";
  /** One entry for each seat. */
  counters: number[];
};

/** This seat offered `stake`. Until the seats `answering` accept, `standing` is at stake. */
export type StakeRaised = {
  type: "stake_raised";
  seat: number;
  stake: number;
  standing: number;
  answering: number[];
};

/** An entrant whose rank or points would change. In duplicate, points are percentages. */
export type StandingChange = {
  name: string;
  rank: number;
  points: number;
  new_rank: number;
  new_points: number;
};

/** What one round earned. A bye has no `table` and no `game`. */
export type StandingGame = {
  round: number;
  table: number | null;
  game: string | null;
  points: number;
  score: number;
  place: number | null;
};

/** An entrant's line. Those who are level after every tie-break share a rank. */
export type StandingLine = {
  rank: number;
  /** A player or fixed partnership, by the draw. */
  entrant: number;
  players: Participant[];
  /** Match points, or in duplicate matchpoints. */
  points: number;
  /** What ranks entrants in duplicate. */
  percentage: number | null;
  /** The sum of the scores at the table. */
  score: number;
  wins: number;
  tie_breaks: { [key: string]: number };
  withdrawn: boolean;
  games: StandingGame[];
  /** In a knockout: in which round. */
  knocked_out: number | null;
  ahead_on: TieBreakLead | null;
};

/** One page of a tournament's standings. */
export type Standings = {
  /** False while they are provisional. */
  final: boolean;
  items: StandingLine[];
  next: string | null;
};

/** Stay in the deal, and exchange these cards. */
export type Stay = {
  type: "stay";
  cards: string[];
};

/** This seat stayed in, and put `count` cards away to exchange them. */
export type Stayed = {
  type: "stayed";
  seat: number;
  count: number;
  cards?: string[];
  /** Keeps the event's hash from giving its secret away. Hidden with the secret. */
  salt?: string | null;
};

/** Who is replaced by whom, for the rest of the tournament. */
export type Substitution = {
  player: string;
  substitute: string;
  /** Needed if `player` has withdrawn: their line comes back in. By default `false`. */
  take_over_points?: boolean;
};

export type Table = {
  number: number;
  game: string;
  seats: DrawnSeat[];
  draw?: number;
  key?: number | null;
};

/** A forfeit was undone at the game's `seq`. The table, its round and the tournament go on. */
export type TableReopened = {
  type: "table_reopened";
  round: number;
  table: number;
  seq: number;
  director: string;
};

/** The tournament drew this game's round again, or took it back. The game counts for nothing. */
export type TableReplaced = {
  type: "table_replaced";
};

/** A game's official result as of the event `seq`, whose `hash` ties the two logs together. */
export type TableResult = {
  seq: number;
  hash: string;
  scores: number[];
  places: number[];
  deals: Array<number[]>;
  defaulted: number[];
  void: boolean;
  averaged?: number[];
  joint_forfeit?: boolean;
  redeals?: number[];
  no_shows?: number[];
};

/** A table's result, or a new one after a ruling. */
export type TableScored = {
  type: "table_scored";
  round: number;
  table: number;
  result: TableResult;
};

/** Stands in for a token when a stream is opened. */
export type Ticket = {
  ticket: string;
  expires_at: string;
};

/** What ranks an entrant above the next, who is level on points, with the figure of each. */
export type TieBreakLead = {
  /** One of `tie_breaks`, or `missed`: games missed or given up. */
  tie_break: string;
  own: number;
  next: number;
};

/** The service was down for this span, which does not count against any clock. */
export type TimeGivenBack = {
  type: "time_given_back";
  /** RFC 3339, in UTC. */
  since: string;
  /** RFC 3339, in UTC. */
  until: string;
};

/** A token, without its secret. */
export type Token = {
  id: string;
  label: string;
  scopes: Array<"account" | "direct" | "organize" | "play" | "read">;
  created_at: string;
  /** A `device` has signed in, and an `app` came by OAuth. */
  kind: "app" | "device" | "personal";
  expires_at: string | null;
  /** To within a minute. */
  last_used_at: string | null;
  /** What the app calls itself. */
  client: string | null;
  /** The site that the app really is. */
  origin: string | null;
  /** Who else was given it, or had the link or password that it came by. */
  made_by: Maker | null;
  /** If the calling token revokes one of these, this ends too. */
  ends_with: string[];
  /** It ends if the calling token sets a password. */
  ends_with_password: boolean;
};

/** One page of a list. */
export type TokenPage = {
  items: Token[];
  /** The `cursor` of the next page, if any. */
  next: string | null;
};

/** What a new token is for. */
export type TokenRequest = {
  /** A reminder of where it is used. */
  label?: string;
  /** `read` is always added; `play` if left out. */
  scopes?: Array<"account" | "direct" | "organize" | "play" | "read">;
  /** Seconds until it expires; never if left out. */
  expires_in?: number | null;
};

/** An entrant who sits a round out. */
export type TournamentBye = {
  /** A player or fixed partnership, by the draw. */
  entrant: number;
  players: Participant[];
};

/** What is left out stays, unless it only followed from something that changes. */
export type TournamentChanges = {
  /** In any script, without control characters. */
  name?: string;
  ruleset?: string;
  format?: "duplicate" | "knockout" | "round_robin" | "swiss";
  options?: { [key: string]: boolean | number | string | null };
  partnerships?: "fixed" | "rotating" | null;
  rounds?: number | null;
  deals_per_round?: number | null;
  tie_breaks?: Array<"buchholz" | "head_to_head" | "score" | "sonneborn_berger" | "wins">
    | null;
  fill?: "bots" | "byes";
  turn_seconds?: number | null;
  rated?: boolean;
  auto_advance?: boolean;
  break_seconds?: number;
  venue?: "in_person" | "online";
  visibility?: "private" | "public";
  seeding?: "draw" | "entry_order" | null;
  round_minutes?: number | null;
  /** Who hears appeals. */
  appeals?: string[];
  broadcast?: boolean;
  broadcast_delay?: number;
};

export type TournamentCreated = {
  type: "tournament_created";
  id: string;
  version: number;
  organizer: string;
  conditions: Conditions;
  commitment: string;
};

export type TournamentEnded = {
  type: "tournament_ended";
  status: "aborted" | "finished";
};

/** One player's entry. */
export type TournamentEntry = {
  player: string;
  name: string | null;
  /** The partner named, or since given. */
  partner: string | null;
  /** False while that partner has not named them. */
  confirmed: boolean;
  /** Null before the start. */
  entrant: number | null;
  withdrawn: boolean;
};

/** One page of a list. */
export type TournamentEntryPage = {
  items: TournamentEntry[];
  /** The `cursor` of the next page, if any. */
  next: string | null;
};

/** An event of a tournament's log. Ignore types and fields that you do not know. */
export type TournamentEvent = {
  seq: number;
  at: string;
  by: Actor;
  data: { [key: string]: unknown };
  hash: string;
};

/** One page of a list. */
export type TournamentEventPage = {
  items: TournamentEvent[];
  /** The `cursor` of the next page, if any. */
  next: string | null;
};

/** The first line of a tournament's export. */
export type TournamentHead = {
  type: "tournament";
  format: number;
  id: string;
  name: string;
  cursor: string;
};

/** The name itself lives beside the log. */
export type TournamentRenamed = {
  type: "tournament_renamed";
};

/** A table's official result, by seat. */
export type TournamentResult = {
  scores: number[];
  places: number[];
  /** The seats that resigned or forfeited. */
  defaulted: number[];
  void: boolean;
};

/** A round. It has finished when each of its tables has a result. */
export type TournamentRound = {
  number: number;
  status: "aborted" | "finished" | "playing" | "waiting";
  tables: number;
  byes: TournamentBye[];
};

/** One page of a list. */
export type TournamentRoundPage = {
  items: TournamentRound[];
  /** The `cursor` of the next page, if any. */
  next: string | null;
};

/** A seat at a tournament's table. A house bot has no `player`. */
export type TournamentSeat = {
  player: string | null;
  name: string | null;
  entrant: number | null;
  side: number;
};

/** `entrants` is the field as drawn. They are numbered from 1. */
export type TournamentStarted = {
  type: "tournament_started";
  key: string;
  entropy: string;
  entrants: Array<string[]>;
  rounds: number;
};

/** A tournament, as it is listed. */
export type TournamentSummary = {
  id: string;
  name: string;
  status: "aborted" | "finished" | "playing" | "waiting";
  ruleset: string;
  format: "duplicate" | "knockout" | "round_robin" | "swiss";
  created_at: string;
};

/** One page of a list. */
export type TournamentSummaryPage = {
  items: TournamentSummary[];
  /** The `cursor` of the next page, if any. */
  next: string | null;
};

/** A table. In duplicate it has no `result` until the whole round has finished. */
export type TournamentTable = {
  round: number;
  number: number;
  game: string;
  status: "aborted" | "finished" | "playing" | "waiting";
  seats: TournamentSeat[];
  result: TournamentResult | null;
  /** The game's, if it is private. */
  invite: string | null;
  /** Also while the `result` is held back. */
  void: boolean;
  /** For officials: whether a forfeit ended it. */
  forfeited: boolean | null;
  /** With the `result`: its reason. */
  ending: GameEnding | null;
  /** The seats on whose word alone a slip of the `result` counts. */
  unconfirmed: number[];
};

/** One page of a list. */
export type TournamentTablePage = {
  items: TournamentTable[];
  /** The `cursor` of the next page, if any. */
  next: string | null;
};

/** A tournament: its conditions of play, and how far it has come. */
export type TournamentView = {
  id: string;
  name: string;
  status: "aborted" | "finished" | "playing" | "waiting";
  ruleset: string;
  format: "duplicate" | "knockout" | "round_robin" | "swiss";
  created_at: string;
  rules_version: number;
  options: { [key: string]: boolean | number | string | null };
  /** The side of each seat at a table. */
  sides: number[];
  partnerships: "fixed" | "rotating" | null;
  /** Null while it depends on the entries. */
  rounds: number | null;
  deals_per_round: number | null;
  tie_breaks: Array<"buchholz" | "head_to_head" | "score" | "sonneborn_berger" | "wins">;
  fill: "bots" | "byes";
  turn_seconds: number | null;
  rated: boolean;
  auto_advance: boolean;
  break_seconds: number;
  organizer: Participant;
  directors: Participant[];
  /** How many players have entered. */
  entries: number;
  /** The latest round to open; 0 before the start. */
  round: number;
  /** To the secret behind the draw and the deals. */
  commitment: string;
  /** The deals were uploaded, not shuffled. */
  unverified_deals: boolean;
  seq: number;
  hash: string;
  venue: "in_person" | "online";
  visibility: "private" | "public";
  /** Lets anyone see and enter a private one. */
  invite: string | null;
  seeding: "draw" | "entry_order" | null;
  round_minutes: number | null;
  /** Null between rounds. */
  round_opened_at: string | null;
  /** Whether another round can be opened now. */
  can_go_on: boolean;
  /** Who hears appeals. */
  appeals: Participant[];
  broadcast: boolean;
  broadcast_delay: number;
};

/** The last tricks that one seat's side won go to another seat, and the deal is scored again. */
export type TransferTricks = {
  type: "transfer_tricks";
  deal: number;
  /** Seats count from 0. */
  from: number;
  /** Seats count from 0. */
  to: number;
  tricks: number;
};

/** A complete trick. */
export type Trick = {
  plays: Play[];
  winner: number;
};

/** The winner of this trick counted it. */
export type TrickCounted = {
  type: "trick_counted";
  seat: number;
  trick: number;
};

/** This seat won the trick, and leads next. */
export type TrickWon = {
  type: "trick_won";
  seat: number;
};

/** This seat named trumps. */
export type TrumpCalled = {
  type: "trump_called";
  seat: number;
  suit: "C" | "D" | "H" | "S";
};

/** Trumps were fixed beforehand. Null is no trumps. */
export type TrumpSet = {
  type: "trump_set";
  trump: "C" | "D" | "H" | "S" | null;
};

/** How many trumps each seat holds. */
export type TrumpsAnnounced = {
  type: "trumps_announced";
  /** One entry for each seat. */
  counts: number[];
};

/** It counts on the word of the player at `seat`, who also runs the tournament. */
export type UnconfirmedDeal = {
  /** Null for the final totals. */
  deal: number | null;
  seat: number;
};

/** What `triomphe verify` would say of the log, the signature apart. */
export type Verification = {
  /** The chain, the deals and the rules all hold. */
  verified: boolean;
  fault: Fault | null;
  entropy: Contribution[];
  hand_set: boolean;
  secret_given: boolean;
};

/** A game as the caller may see it. */
export type View = {
  id: string;
  ruleset: string;
  options: { [key: string]: boolean | number | string | null };
  status: "aborted" | "finished" | "playing" | "waiting";
  /** The last event that this view takes in. */
  seq: number;
  /** That event's hash. */
  hash: string;
  rated: boolean;
  hand_set: boolean;
  imported: boolean;
  visibility: "private" | "public";
  /** All of the game is open to its readers. */
  released: boolean;
  tournament: string | null;
  directors: string[];
  turn_seconds: number | null;
  seats: SeatView[];
  /** The seat of `hand`, `legal` and `may`. */
  you: number | null;
  hand: string[] | null;
  deal: DealView | null;
  to_act: number[];
  /** The seq that opened the table's present choice. */
  decision: number;
  /** When the clock acts for `to_act`. */
  deadline: string | null;
  /** Post any one of these to play on. */
  legal: Action[];
  /** What the seat can do besides. */
  may: Action[];
  /** The running totals at the table. */
  scores: number[];
  /** The running totals after rulings; zeros if the game is void. */
  official_scores: number[];
  sheet: SheetRow[];
  pool: number | null;
  /** Stakes won and lost, in Triunfo. */
  counters: number[] | null;
  /** The result at the table. */
  result: Result | null;
  /** The result after rulings; null if the game is void. */
  official_result: Result | null;
  /** Null until the end, and if the game was called off. */
  ending: GameEnding | null;
  /** For a private game's creator: lets others in. */
  invite?: string;
  /** With `at`: how long this decision took, if it has been made. */
  think_ms?: number | null;
  /** The version of the ruleset in force. */
  rules_version: number;
  venue: "in_person" | "online";
  /** In person: what awaits confirmation. */
  slip?: WaitingSlip | null;
  /** In person: what to write next. */
  pad?: ScorePad;
  /** The game that follows this one. */
  rematch: string | null;
  /** `sheet` after rulings, if there are any. */
  official_sheet?: SheetRow[];
  /** With `on_leave: bot`: the seats taken over. */
  left?: number[];
  /** In duplicate: the board of each deal so far, by which people know it. */
  boards?: number[];
  /** RFC 3339, in UTC. */
  clock_stopped?: string;
  /** With `explain`. */
  prompt?: Prompt;
  /** True while only matchmaking fills its empty seats. */
  matchmaking?: boolean;
  /** Matchmaking has moved you to this game. Go on there. */
  moved_to?: string;
  /** The partner whom you named, until they ask too. */
  awaited_partner?: string;
  /** True while you may give empty seats to house bots. */
  may_seat_bots?: boolean;
  /** For the game's creator, if they gave any. */
  metadata?: { [key: string]: string };
};

/** The game counts for nothing. If it is still in play, it ends. */
export type VoidGame = {
  type: "void";
};

/** A player's slip. It counts once one of the seats in `confirming` has confirmed it. */
export type WaitingSlip = {
  seq: number;
  seat: number;
  deal: number | null;
  slip: Slip;
  /** One entry for each seat. */
  points: number[];
  confirming: number[];
  /** Why it looks like a mistake. */
  doubt: "all_zero" | "ends_earlier" | "wrong_sum" | null;
};

/** An address that is called when something happens. */
export type Webhook = {
  id: string;
  url: string;
  events: Array<"dispute_opened" | "game_ended" | "game_started" | "round_opened" | "ruling_made" | "seat_reserved" | "standings_changed" | "tournament_ended" | "your_turn">;
  tournament: string | null;
  created_at: string;
  /** When it was switched off. A test that succeeds undoes that. */
  disabled_at: string | null;
};

/** One page of a list. */
export type WebhookPage = {
  items: Webhook[];
  /** The `cursor` of the next page, if any. */
  next: string | null;
};

/** Where to call, and about what. */
export type WebhookRequest = {
  /** A public https address. */
  url: string;
  events: Array<"dispute_opened" | "game_ended" | "game_started" | "round_opened" | "ruling_made" | "seat_reserved" | "standings_changed" | "tournament_ended" | "your_turn">;
  /** Follow this tournament and its tables, in place of your own games. */
  tournament?: string | null;
};

/** This seat laid its last card. */
export type WentOut = {
  type: "went_out";
  seat: number;
};

/** Take one's own claim back: play goes on. */
export type WithdrawClaim = {
  type: "withdraw_claim";
};

export type Operations = {
  "POST /v1/players": {
    path: undefined;
    query: undefined;
    body: Registration;
    reply: NewPlayer;
  };
  "GET /v1/players": {
    path: undefined;
    query: {
      /** The most items to give. */
      limit?: number;
      /** The `next` of the page before. */
      cursor?: string;
      /** The whole name. */
      name: string;
    };
    body: undefined;
    reply: PlayerNamePage;
  };
  "PATCH /v1/players/{player_id}": {
    path: {
      /** The player id. */
      player_id: string;
    };
    query: undefined;
    body: Renaming;
    reply: Account;
  };
  "DELETE /v1/players/{player_id}": {
    path: {
      /** The player id. */
      player_id: string;
    };
    query: undefined;
    body: undefined;
    reply: null;
  };
  "GET /v1/players/{player_id}": {
    path: {
      /** The player id. */
      player_id: string;
    };
    query: undefined;
    body: undefined;
    reply: Profile;
  };
  "GET /v1/players/{player_id}/account": {
    path: {
      /** The player id. */
      player_id: string;
    };
    query: undefined;
    body: undefined;
    reply: Account;
  };
  "PUT /v1/players/{player_id}/role": {
    path: {
      /** The player id. */
      player_id: string;
    };
    query: undefined;
    body: RoleChange;
    reply: Account;
  };
  "GET /v1/me": {
    path: undefined;
    query: undefined;
    body: undefined;
    reply: Me;
  };
  "DELETE /v1/me": {
    path: undefined;
    query: undefined;
    body: undefined;
    reply: null;
  };
  "POST /v1/me/tokens": {
    path: undefined;
    query: undefined;
    body: TokenRequest;
    reply: IssuedToken;
  };
  "GET /v1/me/tokens": {
    path: undefined;
    query: {
      /** The most items to give. */
      limit?: number;
      /** The `next` of the page before. */
      cursor?: string;
    };
    body: undefined;
    reply: TokenPage;
  };
  "DELETE /v1/me/tokens/{token_id}": {
    path: {
      /** The token id. */
      token_id: string;
    };
    query: undefined;
    body: undefined;
    reply: null;
  };
  "POST /v1/me/tickets": {
    path: undefined;
    query: undefined;
    body: undefined;
    reply: Ticket;
  };
  "POST /v1/sessions": {
    path: undefined;
    query: undefined;
    body: Credentials;
    reply: Session;
  };
  "PUT /v1/me/password": {
    path: undefined;
    query: undefined;
    body: PasswordChange;
    reply: null;
  };
  "DELETE /v1/players/{player_id}/password": {
    path: {
      /** The player id. */
      player_id: string;
    };
    query: undefined;
    body: undefined;
    reply: null;
  };
  "POST /v1/players/{player_id}/sign-in-links": {
    path: {
      /** The player id. */
      player_id: string;
    };
    query: undefined;
    body: undefined;
    reply: SignInLink;
  };
  "GET /v1/me/sign-in-links": {
    path: undefined;
    query: {
      /** The most items to give. */
      limit?: number;
      /** The `next` of the page before. */
      cursor?: string;
    };
    body: undefined;
    reply: ListedLinkPage;
  };
  "DELETE /v1/me/sign-in-links/{link_id}": {
    path: {
      /** The link id. */
      link_id: string;
    };
    query: undefined;
    body: undefined;
    reply: null;
  };
  "GET /v1/qr-code": {
    path: undefined;
    query: {
      /** An address, in ASCII. */
      text: string;
    };
    body: undefined;
    reply: QrCode;
  };
  "POST /v1/me/authorizations": {
    path: undefined;
    query: undefined;
    body: AuthorizationRequest;
    reply: Authorization;
  };
  "PUT /v1/backend/players/{external_id}": {
    path: {
      /** Your own id for the player, percent-encoded. It has no slash. */
      external_id: string;
    };
    query: undefined;
    body: BackendPlayerRequest;
    reply: BackendPlayer;
  };
  "GET /v1/backend/players/{external_id}": {
    path: {
      /** Your own id for the player, percent-encoded. It has no slash. */
      external_id: string;
    };
    query: undefined;
    body: undefined;
    reply: BackendPlayer;
  };
  "DELETE /v1/backend/players/{external_id}": {
    path: {
      /** Your own id for the player, percent-encoded. It has no slash. */
      external_id: string;
    };
    query: undefined;
    body: undefined;
    reply: null;
  };
  "POST /v1/backend/players/{external_id}/tokens": {
    path: {
      /** Your own id for the player, percent-encoded. It has no slash. */
      external_id: string;
    };
    query: undefined;
    body: PlayerTokenRequest;
    reply: PlayerToken;
  };
  "POST /v1/me/webhooks": {
    path: undefined;
    query: undefined;
    body: WebhookRequest;
    reply: NewWebhook;
  };
  "GET /v1/me/webhooks": {
    path: undefined;
    query: {
      /** The most items to give. */
      limit?: number;
      /** The `next` of the page before. */
      cursor?: string;
    };
    body: undefined;
    reply: WebhookPage;
  };
  "DELETE /v1/me/webhooks/{webhook_id}": {
    path: {
      /** The webhook id. */
      webhook_id: string;
    };
    query: undefined;
    body: undefined;
    reply: null;
  };
  "GET /v1/me/webhooks/{webhook_id}/deliveries": {
    path: {
      /** The webhook id. */
      webhook_id: string;
    };
    query: {
      /** The most items to give. */
      limit?: number;
      /** The `next` of the page before. */
      cursor?: string;
    };
    body: undefined;
    reply: DeliveryAttemptPage;
  };
  "POST /v1/me/webhooks/{webhook_id}/test": {
    path: {
      /** The webhook id. */
      webhook_id: string;
    };
    query: undefined;
    body: undefined;
    reply: null;
  };
  "GET /v1/rulesets": {
    path: undefined;
    query: {
      /** The most items to give. */
      limit?: number;
      /** The `next` of the page before. */
      cursor?: string;
      /** The language of the texts. */
      lang?: "ar" | "en";
    };
    body: undefined;
    reply: RulesetPage;
  };
  "GET /v1/rulesets/{ruleset}": {
    path: {
      /** The ruleset. */
      ruleset: string;
    };
    query: {
      /** The language of the texts. */
      lang?: "ar" | "en";
    };
    body: undefined;
    reply: Ruleset;
  };
  "GET /v1/rulesets/{ruleset}/rules": {
    path: {
      /** The ruleset. */
      ruleset: string;
    };
    query: {
      /** The language of the texts. */
      lang?: "ar" | "en";
      /** `tree` is the same text, parsed, as JSON. */
      format?: "markdown" | "tree";
    };
    body: undefined;
    reply: RulesTree;
  };
  "GET /v1/games": {
    path: undefined;
    query: {
      /** The most items to give. */
      limit?: number;
      /** The `next` of the page before. */
      cursor?: string;
      /** Only games with this status. */
      status?: "aborted" | "finished" | "playing" | "waiting";
      /** Only games of the ruleset with this key. */
      ruleset?: string;
      /** Only games in which this player has a seat, or is expected. */
      player?: string;
      /** Only this tournament's tables. */
      tournament?: string;
      /** Only imported games, or none. */
      imported?: boolean;
      /** Only games that wait for you. Needs a token. */
      my_turn?: boolean;
    };
    body: undefined;
    reply: ListedGamePage;
  };
  "POST /v1/games": {
    path: undefined;
    query: undefined;
    body: NewGame;
    reply: View;
  };
  "POST /v1/games/{game_id}/seats": {
    path: {
      /** The game id. */
      game_id: string;
    };
    query: undefined;
    body: SeatRequest;
    reply: View;
  };
  "POST /v1/games/{game_id}/bots": {
    path: {
      /** The game id. */
      game_id: string;
    };
    query: undefined;
    body: BotRequest;
    reply: View;
  };
  "DELETE /v1/games/{game_id}/seats/{seat}": {
    path: {
      /** The game id. */
      game_id: string;
      /** The seat. */
      seat: number;
    };
    query: undefined;
    body: undefined;
    reply: View;
  };
  "POST /v1/matchmaking": {
    path: undefined;
    query: undefined;
    body: MatchRequest;
    reply: View;
  };
  "POST /v1/games/{game_id}/rematch": {
    path: {
      /** The game id. */
      game_id: string;
    };
    query: undefined;
    body: undefined;
    reply: View;
  };
  "POST /v1/games/{game_id}/actions": {
    path: {
      /** The game id. */
      game_id: string;
    };
    query: {
      /** The view gains `prompt`, and each row of its `sheet` gains `lines`. */
      explain?: boolean;
      /** The language of the texts. */
      lang?: "ar" | "en";
    };
    body: ActionRequest;
    reply: ActionResult;
  };
  "GET /v1/games/{game_id}": {
    path: {
      /** The game id. */
      game_id: string;
    };
    query: {
      /** The seq that you have. Without it, the present one. */
      after?: number;
      /** The `hash` of the event that you go on from, to be told if it is lost. */
      after_hash?: string;
      /** If there is nothing new, wait so many seconds for news. More than 25 counts as 25. */
      wait?: number;
      /** The game as it stood just after this event. */
      at?: number;
      /** See it as this seat does, which may be another's. Before release that is for a director, whose look is logged. */
      seat?: number;
      /** See every hand. Before release that is for a director, whose look is logged. */
      all_hands?: boolean;
      /** The invite of a private game, for those who have no seat in it. */
      invite?: string;
      /** The view gains `prompt`, and each row of its `sheet` gains `lines`. */
      explain?: boolean;
      /** The language of the texts. */
      lang?: "ar" | "en";
    };
    body: undefined;
    reply: View;
  };
  "GET /v1/games/{game_id}/events": {
    path: {
      /** The game id. */
      game_id: string;
    };
    query: {
      /** The most items to give. */
      limit?: number;
      /** The `next` of the page before. */
      cursor?: string;
      /** Only events after this seq. */
      after?: number;
      /** The `hash` of the event that you go on from, to be told if it is lost. */
      after_hash?: string;
      /** If there is nothing new, wait so many seconds for news. More than 25 counts as 25. */
      wait?: number;
      /** See it as this seat does, which may be another's. Before release that is for a director, whose look is logged. */
      seat?: number;
      /** See every hand. Before release that is for a director, whose look is logged. */
      all_hands?: boolean;
      /** The invite of a private game, for those who have no seat in it. */
      invite?: string;
    };
    body: undefined;
    reply: SeenEventPage;
  };
  "GET /v1/games/{game_id}/replay": {
    path: {
      /** The game id. */
      game_id: string;
    };
    query: {
      /** PBN is for `trumps`. */
      format?: "json" | "pbn";
      /** See it as this seat does, which may be another's. Before release that is for a director, whose look is logged. */
      seat?: number;
      /** See every hand. Before release that is for a director, whose look is logged. */
      all_hands?: boolean;
      /** The invite of a private game, for those who have no seat in it. */
      invite?: string;
    };
    body: undefined;
    reply: Replay;
  };
  "GET /v1/games/{game_id}/stream": {
    path: {
      /** The game id. */
      game_id: string;
    };
    query: {
      /** Start after this seq. */
      after?: number;
      /** The invite of a private game, for those who have no seat in it. */
      invite?: string;
      /** Ping with an event named `ping`, as a browser sees no comments. */
      pings?: boolean;
      /** The `hash` of the event that you go on from, to be told if it is lost. */
      after_hash?: string;
      /** From `POST /v1/me/tickets`, for a client that cannot send its token. */
      ticket?: string;
    };
    body: undefined;
    reply: never | null;
  };
  "GET /v1/me/stream": {
    path: undefined;
    query: {
      /** Ping with an event named `ping`, as a browser sees no comments. */
      pings?: boolean;
      /** From `POST /v1/me/tickets`, for a client that cannot send its token. */
      ticket?: string;
    };
    body: undefined;
    reply: never;
  };
  "GET /v1/feed": {
    path: undefined;
    query: {
      /** Go on after this. Leave it out to begin at the first event, or say `now`. */
      cursor?: string;
      /** Only events with these values of `data.type`, separated by commas. */
      types?: string;
      /** The most items to give. */
      limit?: number;
      /** If there is nothing new, wait so many seconds for news. More than 25 counts as 25. */
      wait?: number;
    };
    body: undefined;
    reply: FeedPage;
  };
  "GET /v1/feed/stream": {
    path: undefined;
    query: {
      /** Go on after this. Leave it out to begin at the first event, or say `now`. */
      cursor?: string;
      /** Only events with these values of `data.type`, separated by commas. */
      types?: string;
      /** Ping with an event named `ping`, as a browser sees no comments. */
      pings?: boolean;
      /** From `POST /v1/me/tickets`, for a client that cannot send its token. */
      ticket?: string;
    };
    body: undefined;
    reply: never;
  };
  "GET /v1/games/{game_id}/record": {
    path: {
      /** The game id. */
      game_id: string;
    };
    query: {
      /** The invite of a private game, for those who have no seat in it. */
      invite?: string;
    };
    body: undefined;
    reply: GameRecord;
  };
  "GET /v1/games/{game_id}/checkpoint": {
    path: {
      /** The game id. */
      game_id: string;
    };
    query: {
      /** The invite of a private game, for those who have no seat in it. */
      invite?: string;
    };
    body: undefined;
    reply: Checkpoint;
  };
  "GET /v1/keys": {
    path: undefined;
    query: {
      /** The most items to give. */
      limit?: number;
      /** The `next` of the page before. */
      cursor?: string;
    };
    body: undefined;
    reply: SigningKeyPage;
  };
  "GET /v1/games/{game_id}/audit": {
    path: {
      /** The game id. */
      game_id: string;
    };
    query: {
      /** The invite of a private game, for those who have no seat in it. */
      invite?: string;
    };
    body: undefined;
    reply: Audit;
  };
  "GET /v1/games/{game_id}/analysis": {
    path: {
      /** The game id. */
      game_id: string;
    };
    query: {
      /** Its `number`. Without it, the latest. */
      deal?: number;
      /** The invite of a private game, for those who have no seat in it. */
      invite?: string;
    };
    body: undefined;
    reply: Analysis;
  };
  "GET /v1/games/{game_id}/rights": {
    path: {
      /** The game id. */
      game_id: string;
    };
    query: {
      /** The invite of a private game, for those who have no seat in it. */
      invite?: string;
    };
    body: undefined;
    reply: GameRights;
  };
  "POST /v1/games/{game_id}/disputes": {
    path: {
      /** The game id. */
      game_id: string;
    };
    query: undefined;
    body: DisputeRequest;
    reply: Dispute;
  };
  "GET /v1/games/{game_id}/disputes": {
    path: {
      /** The game id. */
      game_id: string;
    };
    query: {
      /** The most items to give. */
      limit?: number;
      /** The `next` of the page before. */
      cursor?: string;
      /** The invite of a private game, for those who have no seat in it. */
      invite?: string;
    };
    body: undefined;
    reply: DisputePage;
  };
  "POST /v1/games/{game_id}/disputes/{seq}/withdraw": {
    path: {
      /** The game id. */
      game_id: string;
      /** The seq. */
      seq: number;
    };
    query: undefined;
    body: undefined;
    reply: Dispute;
  };
  "POST /v1/games/{game_id}/disputes/{seq}/replies": {
    path: {
      /** The game id. */
      game_id: string;
      /** The seq. */
      seq: number;
    };
    query: undefined;
    body: ReplyRequest;
    reply: Dispute;
  };
  "GET /v1/disputes": {
    path: undefined;
    query: {
      /** The most items to give. */
      limit?: number;
      /** The `next` of the page before. */
      cursor?: string;
    };
    body: undefined;
    reply: QueuedDisputePage;
  };
  "POST /v1/games/{game_id}/rulings": {
    path: {
      /** The game id. */
      game_id: string;
    };
    query: {
      /** Says what it would do, and stores nothing. */
      preview?: boolean;
    };
    body: RulingRequest;
    reply: Ruling | RulingPreview;
  };
  "GET /v1/games/{game_id}/rulings": {
    path: {
      /** The game id. */
      game_id: string;
    };
    query: {
      /** The most items to give. */
      limit?: number;
      /** The `next` of the page before. */
      cursor?: string;
      /** The invite of a private game, for those who have no seat in it. */
      invite?: string;
    };
    body: undefined;
    reply: RulingPage;
  };
  "POST /v1/games/{game_id}/slips": {
    path: {
      /** The game id. */
      game_id: string;
    };
    query: {
      /** Refuse a slip that looks like a mistake, with `doubtful_slip`. */
      ask_first?: boolean;
    };
    body: Slip;
    reply: ActionResult;
  };
  "POST /v1/games/{game_id}/slips/confirm": {
    path: {
      /** The game id. */
      game_id: string;
    };
    query: undefined;
    body: Confirmation;
    reply: ActionResult;
  };
  "GET /v1/games/{game_id}/disputes/{seq}/case": {
    path: {
      /** The game id. */
      game_id: string;
      /** The seq. */
      seq: number;
    };
    query: {
      /** The invite of a private game, for those who have no seat in it. */
      invite?: string;
    };
    body: undefined;
    reply: never;
  };
  "GET /v1/leaderboards/{ruleset}": {
    path: {
      /** The ruleset. */
      ruleset: string;
    };
    query: {
      /** The most items to give. */
      limit?: number;
      /** The `next` of the page before. */
      cursor?: string;
      /** What players are ranked by. */
      by?: "rating" | "wins";
      /** Only the games that ended in this month (UTC), such as 2030-01. */
      month?: string;
      /** Leave out provisional ratings. */
      established?: boolean;
      /** A player to put in mid-page. */
      around?: string;
      /** Only bot accounts, or none of them. */
      bots?: "none" | "only";
    };
    body: undefined;
    reply: LeaderboardPage;
  };
  "GET /v1/results": {
    path: undefined;
    query: {
      /** The most items to give. */
      limit?: number;
      /** The `next` of the page before. */
      cursor?: string;
      /** The last position you have. */
      after?: number;
      /** If there is nothing new, wait so many seconds for news. More than 25 counts as 25. */
      wait?: number;
    };
    body: undefined;
    reply: FeedEntryPage;
  };
  "GET /v1/players/{player_id}/ratings/{ruleset}": {
    path: {
      /** The player id. */
      player_id: string;
      /** The ruleset. */
      ruleset: string;
    };
    query: {
      /** The most items to give. */
      limit?: number;
      /** The `next` of the page before. */
      cursor?: string;
      /** Only the games that ended in this month (UTC), such as 2030-01. */
      month?: string;
    };
    body: undefined;
    reply: RatedGamePage;
  };
  "GET /v1/players/{player_id}/head-to-head/{other_id}": {
    path: {
      /** The player id. */
      player_id: string;
      /** The other id. */
      other_id: string;
    };
    query: {
      /** The most items to give. */
      limit?: number;
      /** The `next` of the page before. */
      cursor?: string;
    };
    body: undefined;
    reply: HeadToHeadPage;
  };
  "PUT /v1/players/{player_id}/exclusion": {
    path: {
      /** The player id. */
      player_id: string;
    };
    query: undefined;
    body: Exclude;
    reply: Exclusion;
  };
  "DELETE /v1/players/{player_id}/exclusion": {
    path: {
      /** The player id. */
      player_id: string;
    };
    query: undefined;
    body: undefined;
    reply: null;
  };
  "GET /v1/exclusions": {
    path: undefined;
    query: {
      /** The most items to give. */
      limit?: number;
      /** The `next` of the page before. */
      cursor?: string;
    };
    body: undefined;
    reply: ExclusionPage;
  };
  "POST /v1/tournaments": {
    path: undefined;
    query: undefined;
    body: NewTournament;
    reply: TournamentView;
  };
  "GET /v1/tournaments": {
    path: undefined;
    query: {
      /** The most items to give. */
      limit?: number;
      /** The `next` of the page before. */
      cursor?: string;
      /** Only those with this status. */
      status?: "aborted" | "finished" | "playing" | "waiting";
      /** Only those of this ruleset. */
      ruleset?: string;
    };
    body: undefined;
    reply: TournamentSummaryPage;
  };
  "GET /v1/tournaments/{tournament_id}": {
    path: {
      /** The tournament id. */
      tournament_id: string;
    };
    query: {
      /** The invite of a private tournament, for those who are not in it. */
      invite?: string;
    };
    body: undefined;
    reply: TournamentView;
  };
  "PATCH /v1/tournaments/{tournament_id}": {
    path: {
      /** The tournament id. */
      tournament_id: string;
    };
    query: undefined;
    body: TournamentChanges;
    reply: TournamentView;
  };
  "PUT /v1/tournaments/{tournament_id}/directors": {
    path: {
      /** The tournament id. */
      tournament_id: string;
    };
    query: undefined;
    body: DirectorList;
    reply: TournamentView;
  };
  "PUT /v1/tournaments/{tournament_id}/deals": {
    path: {
      /** The tournament id. */
      tournament_id: string;
    };
    query: undefined;
    body: Blob | Uint8Array;
    reply: DealUploadReport;
  };
  "GET /v1/tournaments/{tournament_id}/deals": {
    path: {
      /** The tournament id. */
      tournament_id: string;
    };
    query: {
      /** The most items to give. */
      limit?: number;
      /** The `next` of the page before. */
      cursor?: string;
      /** Only this round's. */
      round?: number;
      /** The invite of a private tournament, for those who are not in it. */
      invite?: string;
    };
    body: undefined;
    reply: DuplicateDealPage;
  };
  "GET /v1/tournaments/{tournament_id}/entries": {
    path: {
      /** The tournament id. */
      tournament_id: string;
    };
    query: {
      /** The most items to give. */
      limit?: number;
      /** The `next` of the page before. */
      cursor?: string;
      /** The invite of a private tournament, for those who are not in it. */
      invite?: string;
    };
    body: undefined;
    reply: TournamentEntryPage;
  };
  "POST /v1/tournaments/{tournament_id}/entries": {
    path: {
      /** The tournament id. */
      tournament_id: string;
    };
    query: {
      /** The invite of a private tournament, for those who are not in it. */
      invite?: string;
    };
    body: EntryRequest;
    reply: TournamentEntry;
  };
  "POST /v1/tournaments/{tournament_id}/entry-list": {
    path: {
      /** The tournament id. */
      tournament_id: string;
    };
    query: {
      /** Make an account for each unknown name. */
      register?: boolean;
      /** Only show how the file is read. */
      preview?: boolean;
      /** Also enter accounts that you neither made nor have entered before. */
      existing?: boolean;
      /** A text file's, such as `windows-1254`, where it is not recognised. */
      encoding?: string;
    };
    body: Blob | Uint8Array;
    reply: EntryListReport | EntryListPreview;
  };
  "DELETE /v1/tournaments/{tournament_id}/entries/{player_id}": {
    path: {
      /** The tournament id. */
      tournament_id: string;
      /** The player id. */
      player_id: string;
    };
    query: {
      /** After the start, their partner stays in and keeps the points. */
      alone?: boolean;
    };
    body: undefined;
    reply: null;
  };
  "POST /v1/tournaments/{tournament_id}/entries/{player_id}/reinstate": {
    path: {
      /** The tournament id. */
      tournament_id: string;
      /** The player id. */
      player_id: string;
    };
    query: undefined;
    body: undefined;
    reply: TournamentEntry;
  };
  "GET /v1/me/tournaments": {
    path: undefined;
    query: {
      /** The most items to give. */
      limit?: number;
      /** The `next` of the page before. */
      cursor?: string;
    };
    body: undefined;
    reply: OwnTournamentPage;
  };
  "POST /v1/tournaments/{tournament_id}/start": {
    path: {
      /** The tournament id. */
      tournament_id: string;
    };
    query: undefined;
    body: undefined;
    reply: TournamentView;
  };
  "POST /v1/tournaments/{tournament_id}/rounds": {
    path: {
      /** The tournament id. */
      tournament_id: string;
    };
    query: undefined;
    body: undefined;
    reply: TournamentRound;
  };
  "GET /v1/tournaments/{tournament_id}/rounds": {
    path: {
      /** The tournament id. */
      tournament_id: string;
    };
    query: {
      /** The most items to give. */
      limit?: number;
      /** The `next` of the page before. */
      cursor?: string;
      /** The invite of a private tournament, for those who are not in it. */
      invite?: string;
    };
    body: undefined;
    reply: TournamentRoundPage;
  };
  "GET /v1/tournaments/{tournament_id}/tables": {
    path: {
      /** The tournament id. */
      tournament_id: string;
    };
    query: {
      /** The most items to give. */
      limit?: number;
      /** The `next` of the page before. */
      cursor?: string;
      /** Only this round's. */
      round?: number;
      /** Only where this player has sat. */
      player?: string;
      /** The invite of a private tournament, for those who are not in it. */
      invite?: string;
    };
    body: undefined;
    reply: TournamentTablePage;
  };
  "POST /v1/tournaments/{tournament_id}/substitutions": {
    path: {
      /** The tournament id. */
      tournament_id: string;
    };
    query: undefined;
    body: Substitution;
    reply: null;
  };
  "POST /v1/tournaments/{tournament_id}/forfeits": {
    path: {
      /** The tournament id. */
      tournament_id: string;
    };
    query: undefined;
    body: ForfeitRequest;
    reply: null;
  };
  "DELETE /v1/tournaments/{tournament_id}/forfeits/{game_id}": {
    path: {
      /** The tournament id. */
      tournament_id: string;
      /** The game id. */
      game_id: string;
    };
    query: undefined;
    body: undefined;
    reply: null;
  };
  "POST /v1/tournaments/{tournament_id}/finish": {
    path: {
      /** The tournament id. */
      tournament_id: string;
    };
    query: undefined;
    body: undefined;
    reply: TournamentView;
  };
  "POST /v1/tournaments/{tournament_id}/rounds/{number}/redraw": {
    path: {
      /** The tournament id. */
      tournament_id: string;
      /** The number. */
      number: number;
    };
    query: undefined;
    body: undefined;
    reply: TournamentRound;
  };
  "GET /v1/tournaments/{tournament_id}/draw": {
    path: {
      /** The tournament id. */
      tournament_id: string;
    };
    query: {
      /** The invite of a private tournament, for those who are not in it. */
      invite?: string;
    };
    body: undefined;
    reply: DrawCheck;
  };
  "POST /v1/tournaments/{tournament_id}/draw/preview": {
    path: {
      /** The tournament id. */
      tournament_id: string;
    };
    query: undefined;
    body: Correction;
    reply: DrawCheck;
  };
  "GET /v1/tournaments/{tournament_id}/standings": {
    path: {
      /** The tournament id. */
      tournament_id: string;
    };
    query: {
      /** The most items to give. */
      limit?: number;
      /** The `next` of the page before. */
      cursor?: string;
      /** CSV is never paged. */
      format?: "csv" | "json";
      /** The invite of a private tournament, for those who are not in it. */
      invite?: string;
    };
    body: undefined;
    reply: Standings;
  };
  "GET /v1/tournaments/{tournament_id}/events": {
    path: {
      /** The tournament id. */
      tournament_id: string;
    };
    query: {
      /** The most items to give. */
      limit?: number;
      /** The `next` of the page before. */
      cursor?: string;
      /** Only events after this seq. */
      after?: number;
      /** The invite of a private tournament, for those who are not in it. */
      invite?: string;
    };
    body: undefined;
    reply: TournamentEventPage;
  };
  "GET /v1/tournaments/{tournament_id}/stream": {
    path: {
      /** The tournament id. */
      tournament_id: string;
    };
    query: {
      /** The invite of a private tournament, for those who are not in it. */
      invite?: string;
      /** Start after this seq. */
      after?: number;
      /** Ping with an event named `ping`, as a browser sees no comments. */
      pings?: boolean;
      /** The `hash` of the event that you go on from, to be told if it is lost. */
      after_hash?: string;
      /** From `POST /v1/me/tickets`, for a client that cannot send its token. */
      ticket?: string;
    };
    body: undefined;
    reply: never | null;
  };
  "POST /v1/seasons": {
    path: undefined;
    query: undefined;
    body: NewSeason;
    reply: Season;
  };
  "GET /v1/seasons": {
    path: undefined;
    query: {
      /** The most items to give. */
      limit?: number;
      /** The `next` of the page before. */
      cursor?: string;
    };
    body: undefined;
    reply: SeasonSummaryPage;
  };
  "GET /v1/seasons/{season_id}": {
    path: {
      /** The season id. */
      season_id: string;
    };
    query: undefined;
    body: undefined;
    reply: Season;
  };
  "PUT /v1/seasons/{season_id}/tournaments/{tournament_id}": {
    path: {
      /** The season id. */
      season_id: string;
      /** The tournament id. */
      tournament_id: string;
    };
    query: {
      /** Agrees that a private event's names and points become public. */
      publish_names?: boolean;
    };
    body: undefined;
    reply: Season;
  };
  "DELETE /v1/seasons/{season_id}/tournaments/{tournament_id}": {
    path: {
      /** The season id. */
      season_id: string;
      /** The tournament id. */
      tournament_id: string;
    };
    query: undefined;
    body: undefined;
    reply: null;
  };
  "GET /v1/seasons/{season_id}/standings": {
    path: {
      /** The season id. */
      season_id: string;
    };
    query: {
      /** The most items to give. */
      limit?: number;
      /** The `next` of the page before. */
      cursor?: string;
    };
    body: undefined;
    reply: SeasonLinePage;
  };
  "GET /v1/tournaments/{tournament_id}/export": {
    path: {
      /** The tournament id. */
      tournament_id: string;
    };
    query: {
      /** PBN is for `trumps` only. `site` is a zip, as `triomphe publish` makes. */
      format?: "ndjson" | "pbn" | "site";
      /** The `cursor` of the last whole line received, to go on from there. */
      cursor?: string;
      /** The invite of a private tournament, for those who are not in it. */
      invite?: string;
    };
    body: undefined;
    reply: never;
  };
  "GET /v1/players/{player_id}/export": {
    path: {
      /** The player id. */
      player_id: string;
    };
    query: {
      /** PBN is for the ruleset `trumps` only. */
      format?: "ndjson" | "pbn";
      /** The `cursor` of the last whole line received, to go on from there. */
      cursor?: string;
      /** Only games of this ruleset. */
      ruleset?: string;
    };
    body: undefined;
    reply: never;
  };
  "POST /v1/imports": {
    path: undefined;
    query: {
      /** Who may see the stored games, and the file's names. */
      visibility?: "private" | "public";
      /** What to call it in your list of imports. */
      filename?: string;
    };
    body: Blob | Uint8Array;
    reply: ImportReport;
  };
  "GET /v1/imports": {
    path: undefined;
    query: {
      /** The most items to give. */
      limit?: number;
      /** The `next` of the page before. */
      cursor?: string;
    };
    body: undefined;
    reply: ImportSummaryPage;
  };
  "GET /v1/imports/{import_id}": {
    path: {
      /** The import id. */
      import_id: string;
    };
    query: undefined;
    body: undefined;
    reply: ImportReport;
  };
  "DELETE /v1/imports/{import_id}": {
    path: {
      /** The import id. */
      import_id: string;
    };
    query: undefined;
    body: undefined;
    reply: null;
  };
  "GET /v1/games/{game_id}/board": {
    path: {
      /** The game id. */
      game_id: string;
    };
    query: {
      /** The invite of a private game, for those who have no seat in it. */
      invite?: string;
    };
    body: undefined;
    reply: BoardReport;
  };
  "GET /v1/tournaments/{tournament_id}/broadcast": {
    path: {
      /** The tournament id. */
      tournament_id: string;
    };
    query: {
      /** The invite of a private tournament, for those who are not in it. */
      invite?: string;
      /** The latest, if left out. */
      round?: number;
    };
    body: undefined;
    reply: Broadcast;
  };
  "GET /v1/games/{game_id}/broadcast": {
    path: {
      /** The game id. */
      game_id: string;
    };
    query: {
      /** The invite of a private game, for those who have no seat in it. */
      invite?: string;
    };
    body: undefined;
    reply: Replay;
  };
  "GET /v1/games/{game_id}/broadcast/playback": {
    path: {
      /** The game id. */
      game_id: string;
    };
    query: {
      /** The invite of a private game, for those who have no seat in it. */
      invite?: string;
      /** The last seq that you have. */
      after?: number;
    };
    body: undefined;
    reply: BroadcastPlayback;
  };
  "POST /v1/games/{game_id}/notes": {
    path: {
      /** The game id. */
      game_id: string;
    };
    query: {
      /** The invite of a private game, for those who have no seat in it. */
      invite?: string;
    };
    body: NewNote;
    reply: Note;
  };
  "GET /v1/games/{game_id}/notes": {
    path: {
      /** The game id. */
      game_id: string;
    };
    query: {
      /** The most items to give. */
      limit?: number;
      /** The `next` of the page before. */
      cursor?: string;
      /** The invite of a private game, for those who have no seat in it. */
      invite?: string;
    };
    body: undefined;
    reply: NotePage;
  };
  "DELETE /v1/games/{game_id}/notes/{note_id}": {
    path: {
      /** The game id. */
      game_id: string;
      /** The note id. */
      note_id: string;
    };
    query: undefined;
    body: undefined;
    reply: null;
  };
  "PUT /v1/tournaments/{tournament_id}/commentators": {
    path: {
      /** The tournament id. */
      tournament_id: string;
    };
    query: undefined;
    body: CommentatorList;
    reply: ParticipantPage;
  };
  "GET /v1/tournaments/{tournament_id}/commentators": {
    path: {
      /** The tournament id. */
      tournament_id: string;
    };
    query: {
      /** The most items to give. */
      limit?: number;
      /** The `next` of the page before. */
      cursor?: string;
      /** The invite of a private tournament, for those who are not in it. */
      invite?: string;
    };
    body: undefined;
    reply: ParticipantPage;
  };
  "GET /v1/games/{game_id}/picture": {
    path: {
      /** The game id. */
      game_id: string;
    };
    query: {
      /** The position just after this event. If left out, the present one. */
      at?: number;
      /** See it as this seat does, which may be another's. Before release that is for a director, whose look is logged. */
      seat?: number;
      /** See every hand. Before release that is for a director, whose look is logged. */
      all_hands?: boolean;
      /** Both are 1200 by 630. */
      format?: "png" | "svg";
      /** The invite of a private game, for those who have no seat in it. */
      invite?: string;
    };
    body: undefined;
    reply: never;
  };
  "POST /v1/playbacks": {
    path: undefined;
    query: undefined;
    body: Blob | Uint8Array;
    reply: Playback;
  };
  "GET /health": {
    path: undefined;
    query: undefined;
    body: undefined;
    reply: Health;
  };
};
