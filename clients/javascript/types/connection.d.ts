import { Refused } from "./refused.js";
import type { Operations } from "../types/api.js";
import type { Query } from "./messages.js";
export type Token = string | null | undefined;
export type Settings = {
    /**
     * For how many seconds a request that failed is tried again: 60.
     */
    patience?: number;
    /**
     * The seconds that one try may take: 40, or 600 for a file.
     */
    timeout?: number;
    /**
     * Which failures are worth another try.
     */
    retries?: (refusal: Refused) => boolean;
    fetch?: (url: string, init: RequestInit) => Promise<Response>;
    /**
     * Whether `fetch` gives a body as it arrives. It is detected.
     */
    streams?: boolean;
};
export type Options = {
    /**
     * Cancels the call, which then throws the signal's reason.
     */
    signal?: AbortSignal;
    /**
     * The Idempotency-Key, for a POST that a later run may send again.
     */
    key?: string;
    /**
     * In place of the client's. With null, the call is a visitor's.
     */
    token?: Token;
    patience?: number;
    timeout?: number;
};
export type Parts = Options & {
    query?: Query;
    body?: unknown;
};
export type Part<Name extends string, Value> = undefined extends Value ? unknown : {} extends Value ? {
    [N in Name]?: Value;
} : {
    [N in Name]: Value;
};
export type Input<Name extends keyof Operations> = Options & Part<"path", Operations[Name]["path"]> & Part<"query", Operations[Name]["query"]> & Part<"body", Operations[Name]["body"]>;
export type Arguments<Name extends keyof Operations> = {} extends Input<Name> ? [input?: Input<Name>] : [input: Input<Name>];
export type Item<Name extends keyof Operations> = Operations[Name]["reply"] extends {
    items: (infer One)[];
} ? One : never;
export type List = {
    [Name in keyof Operations]: Operations[Name]["reply"] extends {
        next?: unknown;
        items: unknown;
    } ? Name : never;
}[keyof Operations] & `GET ${string}`;
export declare class Connection {
    #private;
    /** Whether it can read a stream. If not, it follows by asking again and again. */
    streams: boolean;
    /**
     * @param {string} url The server's address. A page that it serves may give "".
     * @param {Token | (() => Token)} [token] A function is asked at each request.
     * @param {Settings} [settings]
     */
    constructor(url: string, token?: Token | (() => Token), settings?: Settings);
    /** @returns {Token} */
    get token(): Token;
    set token(token: Token);
    /**
     * Any operation, with its types: `call("GET /v1/games/{game_id}", { path: { game_id } })`.
     * @template {keyof Operations} Name
     * @param {Name} operation
     * @param {Arguments<Name>} input
     * @returns {Promise<Operations[Name]["reply"]>}
     */
    call<Name extends keyof Operations>(operation: Name, ...input: Arguments<Name>): Promise<Operations[Name]["reply"]>;
    /**
     * Every item of a list. A page is fetched when it is reached.
     * @template {List} Name
     * @param {Name} operation
     * @param {Arguments<Name>} input
     * @returns {AsyncGenerator<Item<Name>, void>}
     */
    items<Name extends List>(operation: Name, ...input: Arguments<Name>): AsyncGenerator<Item<Name>, void>;
    /**
     * A reply that is a file, such as an export or a picture.
     * @template {keyof Operations} Name
     * @param {Name} operation
     * @param {Arguments<Name>} input
     * @returns {Promise<Blob>}
     */
    download<Name extends keyof Operations>(operation: Name, ...input: Arguments<Name>): Promise<Blob>;
    /**
     * As `call`, for a path that is already filled in, and without types.
     * @param {string} method
     * @param {string} path
     * @param {Parts} [parts]
     * @returns {Promise<any>}
     */
    request(method: string, path: string, parts?: Parts): Promise<any>;
    /**
     * The `data` of a stream's events, for as long as one connection lasts.
     * @param {string} path
     * @param {Parts & { onOpen?: () => void }} [parts]
     * @returns {AsyncGenerator<any, void>}
     */
    stream(path: string, parts?: Parts & {
        onOpen?: () => void;
    }): AsyncGenerator<any, void>;
}
