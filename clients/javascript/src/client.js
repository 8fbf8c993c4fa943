// The operations that most programs need, by name. `call`, `items` and `download` reach the rest.

import { followAccount } from "./account.js";
import { Connection } from "./connection.js";
import { readFeed } from "./feed.js";
import { followGame } from "./games.js";
import { playAll, playGame } from "./playing.js";
import { followTournament, tournamentNews, watch } from "./watching.js";

/** @import * as Api from "../types/api.js" */
/** @import { Options } from "./connection.js" */
/** @import { FeedOptions } from "./feed.js" */
/** @import { GameOptions } from "./games.js" */
/** @import { Following } from "./outages.js" */
/** @import { Bot, RunOptions } from "./playing.js" */
/** @import { Place, WatchOptions } from "./watching.js" */

/**
 * @template {keyof Api.Operations} Name
 * @typedef {Api.Operations[Name]["query"]} QueryOf
 */

/**
 * Acts as the holder of a token, or as a visitor.
 *
 * A request that gets no answer, a 429 or a 5xx is tried again for `patience` seconds. Then, as for
 * any refusal, it throws `Refused`.
 */
export class Client extends Connection {
  /**
   * Makes an account. A client that has no token takes this one's.
   * @param {string} name
   * @param {Omit<Api.Registration, "name">} [fields]
   * @param {Options} [options]
   */
  async register(name, fields, options) {
    const account = await this.call("POST /v1/players", { body: { ...fields, name }, ...options });
    this.token ||= account.token;
    return account;
  }

  /**
   * With a `name` and `password`, or a sign-in link's `code`. The client then acts as that player.
   * @param {Api.Credentials} credentials
   * @param {Options} [options]
   */
  async signIn(credentials, options) {
    // Without the client's token, because one that has ended would get the request refused.
    const input = { body: credentials, ...options, token: null };
    const session = await this.call("POST /v1/sessions", input);
    this.token = session.token;
    return session;
  }

  /** @param {Options} [options] */
  me(options) {
    return this.call("GET /v1/me", options);
  }

  /**
   * `games({ my_turn: true })` are those that wait for you.
   * @param {QueryOf<"GET /v1/games">} [query]
   * @param {Options} [options]
   */
  games(query, options) {
    return this.items("GET /v1/games", { query, ...options });
  }

  /**
   * @param {string} ruleset
   * @param {Omit<Api.NewGame, "ruleset">} [fields]
   * @param {Options} [options]
   */
  createGame(ruleset, fields, options) {
    return this.call("POST /v1/games", { body: { ...fields, ruleset }, ...options });
  }

  /**
   * Matchmaking: a seat at a table that suits, or at a new one. If you are moved to another as you
   * wait, `play` and `follow` go on there.
   * @param {string} ruleset
   * @param {Omit<Api.MatchRequest, "ruleset">} [fields]
   * @param {Options} [options]
   */
  findGame(ruleset, fields, options) {
    return this.call("POST /v1/matchmaking", { body: { ...fields, ruleset }, ...options });
  }

  /**
   * @param {string} game
   * @param {Api.SeatRequest} [body]
   * @param {Options} [options]
   */
  takeSeat(game, body = {}, options) {
    return this.call("POST /v1/games/{game_id}/seats", { ...at(game), body, ...options });
  }

  /**
   * @param {string} game
   * @param {QueryOf<"GET /v1/games/{game_id}">} [query]
   * @param {Options} [options]
   */
  view(game, query, options) {
    return this.call("GET /v1/games/{game_id}", { ...at(game), query, ...options });
  }

  /**
   * Gives `events` and the new `view`. With the view's `decision`, a late move is refused.
   * @param {string} game
   * @param {Api.Action} action
   * @param {Omit<Api.ActionRequest, "action">} [fields]
   * @param {Options} [options]
   */
  act(game, action, fields, options) {
    const input = { ...at(game), body: { ...fields, action }, ...options };
    return this.call("POST /v1/games/{game_id}/actions", input);
  }

  /**
   * @param {string} game
   * @param {QueryOf<"GET /v1/games/{game_id}/events">} [query]
   * @param {Options} [options]
   */
  events(game, query, options) {
    return this.items("GET /v1/games/{game_id}/events", { ...at(game), query, ...options });
  }

  /**
   * For a back end's key: makes its player with this id of its own, or renames them.
   * @param {string} externalId
   * @param {string} name
   * @param {Options} [options]
   */
  putBackendPlayer(externalId, name, options) {
    const input = { ...user(externalId), body: { name }, ...options };
    return this.call("PUT /v1/backend/players/{external_id}", input);
  }

  /** @param {string} externalId @param {Options} [options] */
  backendPlayer(externalId, options) {
    return this.call("GET /v1/backend/players/{external_id}", { ...user(externalId), ...options });
  }

  /** @param {string} externalId @param {Options} [options] */
  eraseBackendPlayer(externalId, options) {
    const input = { ...user(externalId), ...options };
    return this.call("DELETE /v1/backend/players/{external_id}", input);
  }

  /**
   * A token for that player's device, which lasts an hour unless `expires_in` says otherwise.
   * @param {string} externalId
   * @param {Api.PlayerTokenRequest} [body]
   * @param {Options} [options]
   */
  createBackendPlayerToken(externalId, body = {}, options) {
    const input = { ...user(externalId), body, ...options };
    return this.call("POST /v1/backend/players/{external_id}/tokens", input);
  }

  /**
   * Plays your seats until the game ends, and gives the last view.
   * @param {string} game
   * @param {Bot} bot
   * @param {Following} [options]
   */
  play(game, bot, options = {}) {
    return playGame(this, game, bot, options);
  }

  /**
   * Plays all your games, a turn of each at a time, and takes the seats reserved for you.
   * @param {Bot} bot
   * @param {RunOptions & Following} [options]
   */
  run(bot, options = {}) {
    return playAll(this, bot, options);
  }

  /**
   * The game's view, now and whenever it has changed, to the end of the game.
   * @param {string} game
   * @param {GameOptions & Following} [options]
   */
  follow(game, options = {}) {
    return followGame(this, game, options);
  }

  /**
   * The tournament, now and whenever it has changed, to its end.
   * @param {string} tournament
   * @param {{ invite?: string } & Following} [options]
   */
  followTournament(tournament, options = {}) {
    return followTournament(this, tournament, options);
  }

  /**
   * News of all your games, without end. What still stands may be repeated after an outage.
   * @param {Following} [options]
   */
  followAccount(options = {}) {
    return followAccount(this, options);
  }

  /**
   * Every event that you may read, once and in order. If a restore of the database has lost one
   * that was read, it throws `Refused` with the code `log_rewound`.
   * @param {FeedOptions & Following} [options]
   */
  feed(options = {}) {
    return readFeed(this, options);
  }

  /**
   * What `read` gives, again and again, for what has no other way to be followed.
   * @template Reading
   * @param {() => Promise<Reading>} read
   * @param {WatchOptions & Following} options
   */
  watch(read, options) {
    return watch(read, options);
  }

  /**
   * For the `news` of `watch`: resolves when it is worth reading this tournament again.
   * @param {Place} tournament As it was last read.
   * @param {{ signal: AbortSignal, wanted?: (event: Api.TournamentEvent) => boolean }} options
   */
  tournamentNews(tournament, options) {
    return tournamentNews(this, tournament, options);
  }
}

/** @param {string} game */
const at = (game) => ({ path: { game_id: game } });

/** @param {string} externalId */
const user = (externalId) => ({ path: { external_id: externalId } });
