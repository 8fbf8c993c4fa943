import { Refused } from "./refused.js";
export type Query = Record<string, string | number | boolean | string[] | null | undefined>;
/** @typedef {Record<string, string | number | boolean | string[] | null | undefined>} Query */
/**
 * React Native's URLSearchParams is incomplete, so this does without it.
 * @param {string} path
 * @param {Query} [query] What is null or undefined is left out.
 */
export declare function withQuery(path: string, query?: Query): string;
/**
 * @param {string} operation Such as "GET /v1/games/{game_id}".
 * @param {Record<string, unknown>} [values]
 */
export declare function methodAndPath(operation: string, values?: Record<string, unknown>): string[];
/**
 * The key of a registration or a sign-in can get that account's token again, so it must not be
 * guessable. Where there is no `crypto`, as in React Native, such a request goes without one.
 * @param {boolean} isSecret
 */
export declare function newKey(isSecret: boolean): string | undefined;
/** @param {Response} reply */
export declare const mediaType: ({ headers }: Response) => string;
/** @param {Response} reply */
export declare function readJson(reply: Response): Promise<any>;
/** @param {Response} reply */
export declare function readRefusal(reply: Response): Promise<Refused>;
/** @param {Response} reply @param {string} expected */
export declare function unexpected(reply: Response, expected: string): Refused;
/** @param {unknown} cause */
export declare function unreachable(cause: unknown): Refused & {
    cause: unknown;
};
/**
 * The `data` of each server-sent event that `text` completes, and the text that is left.
 * @param {string} text
 * @returns {[data: string[], rest: string]}
 */
export declare function splitFrames(text: string): [data: string[], rest: string];
