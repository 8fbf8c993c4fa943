import { Connection } from "./connection.js";
import type * as Api from "../types/api.js";
import type { Options } from "./connection.js";
import type { FeedOptions } from "./feed.js";
import type { GameOptions } from "./games.js";
import type { Following } from "./outages.js";
import type { Bot, RunOptions } from "./playing.js";
import type { Place, WatchOptions } from "./watching.js";
export type QueryOf<Name extends keyof Api.Operations> = Api.Operations[Name]["query"];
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
export declare class Client extends Connection {
    /**
     * Makes an account. A client that has no token takes this one's.
     * @param {string} name
     * @param {Omit<Api.Registration, "name">} [fields]
     * @param {Options} [options]
     */
    register(name: string, fields?: Omit<Api.Registration, "name">, options?: Options): Promise<Api.NewPlayer>;
    /**
     * With a `name` and `password`, or a sign-in link's `code`. The client then acts as that player.
     * @param {Api.Credentials} credentials
     * @param {Options} [options]
     */
    signIn(credentials: Api.Credentials, options?: Options): Promise<Api.Session>;
    /** @param {Options} [options] */
    me(options?: Options): Promise<Api.Me>;
    /**
     * `games({ my_turn: true })` are those that wait for you.
     * @param {QueryOf<"GET /v1/games">} [query]
     * @param {Options} [options]
     */
    games(query?: QueryOf<"GET /v1/games">, options?: Options): AsyncGenerator<Api.ListedGame, void, any>;
    /**
     * @param {string} ruleset
     * @param {Omit<Api.NewGame, "ruleset">} [fields]
     * @param {Options} [options]
     */
    createGame(ruleset: string, fields?: Omit<Api.NewGame, "ruleset">, options?: Options): Promise<Api.View>;
    /**
     * Matchmaking: a seat at a table that suits, or at a new one. If you are moved to another as you
     * wait, `play` and `follow` go on there.
     * @param {string} ruleset
     * @param {Omit<Api.MatchRequest, "ruleset">} [fields]
     * @param {Options} [options]
     */
    findGame(ruleset: string, fields?: Omit<Api.MatchRequest, "ruleset">, options?: Options): Promise<Api.View>;
    /**
     * @param {string} game
     * @param {Api.SeatRequest} [body]
     * @param {Options} [options]
     */
    takeSeat(game: string, body?: Api.SeatRequest, options?: Options): Promise<Api.View>;
    /**
     * @param {string} game
     * @param {QueryOf<"GET /v1/games/{game_id}">} [query]
     * @param {Options} [options]
     */
    view(game: string, query?: QueryOf<"GET /v1/games/{game_id}">, options?: Options): Promise<Api.View>;
    /**
     * Gives `events` and the new `view`. With the view's `decision`, a late move is refused.
     * @param {string} game
     * @param {Api.Action} action
     * @param {Omit<Api.ActionRequest, "action">} [fields]
     * @param {Options} [options]
     */
    act(game: string, action: Api.Action, fields?: Omit<Api.ActionRequest, "action">, options?: Options): Promise<Api.ActionResult>;
    /**
     * @param {string} game
     * @param {QueryOf<"GET /v1/games/{game_id}/events">} [query]
     * @param {Options} [options]
     */
    events(game: string, query?: QueryOf<"GET /v1/games/{game_id}/events">, options?: Options): AsyncGenerator<Api.SeenEvent, void, any>;
    /**
     * For a back end's key: makes its player with this id of its own, or renames them.
     * @param {string} externalId
     * @param {string} name
     * @param {Options} [options]
     */
    putBackendPlayer(externalId: string, name: string, options?: Options): Promise<Api.BackendPlayer>;
    /** @param {string} externalId @param {Options} [options] */
    backendPlayer(externalId: string, options?: Options): Promise<Api.BackendPlayer>;
    /** @param {string} externalId @param {Options} [options] */
    eraseBackendPlayer(externalId: string, options?: Options): Promise<null>;
    /**
     * A token for that player's device, which lasts an hour unless `expires_in` says otherwise.
     * @param {string} externalId
     * @param {Api.PlayerTokenRequest} [body]
     * @param {Options} [options]
     */
    createBackendPlayerToken(externalId: string, body?: Api.PlayerTokenRequest, options?: Options): Promise<Api.PlayerToken>;
    /**
     * Plays your seats until the game ends, and gives the last view.
     * @param {string} game
     * @param {Bot} bot
     * @param {Following} [options]
     */
    play(game: string, bot: Bot, options?: Following): Promise<Api.View>;
    /**
     * Plays all your games, a turn of each at a time, and takes the seats reserved for you.
     * @param {Bot} bot
     * @param {RunOptions & Following} [options]
     */
    run(bot: Bot, options?: RunOptions & Following): Promise<void>;
    /**
     * The game's view, now and whenever it has changed, to the end of the game.
     * @param {string} game
     * @param {GameOptions & Following} [options]
     */
    follow(game: string, options?: GameOptions & Following): AsyncGenerator<Api.View, void, any>;
    /**
     * The tournament, now and whenever it has changed, to its end.
     * @param {string} tournament
     * @param {{ invite?: string } & Following} [options]
     */
    followTournament(tournament: string, options?: {
        invite?: string;
    } & Following): AsyncGenerator<Api.TournamentView, void, any>;
    /**
     * News of all your games, without end. What still stands may be repeated after an outage.
     * @param {Following} [options]
     */
    followAccount(options?: Following): AsyncGenerator<Api.Notice, void, any>;
    /**
     * Every event that you may read, once and in order. If a restore of the database has lost one
     * that was read, it throws `Refused` with the code `log_rewound`.
     * @param {FeedOptions & Following} [options]
     */
    feed(options?: FeedOptions & Following): AsyncGenerator<Api.FeedItem, void, any>;
    /**
     * What `read` gives, again and again, for what has no other way to be followed.
     * @template Reading
     * @param {() => Promise<Reading>} read
     * @param {WatchOptions & Following} options
     */
    watch<Reading>(read: () => Promise<Reading>, options: WatchOptions & Following): AsyncGenerator<Reading, void, any>;
    /**
     * For the `news` of `watch`: resolves when it is worth reading this tournament again.
     * @param {Place} tournament As it was last read.
     * @param {{ signal: AbortSignal, wanted?: (event: Api.TournamentEvent) => boolean }} options
     */
    tournamentNews(tournament: Place, options: {
        signal: AbortSignal;
        wanted?: (event: Api.TournamentEvent) => boolean;
    }): Promise<void>;
}
