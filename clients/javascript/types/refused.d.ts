/** The server refused a request, or could not be reached. Branch on `code`. */
export declare class Refused extends Error {
    /** The reply's HTTP status, or 0 if there was no reply. */
    status: number;
    code: string;
    /** A finer code, where `code` has several causes. */
    reason: string | null;
    /** What to do about it, for a person to read. */
    detail: string;
    /** The seconds that the server asked to be left alone for. */
    retryAfter: number;
    /**
     * @param {number} status
     * @param {{ code: string, detail: string, reason?: string | null }} problem
     * @param {number} [retryAfter]
     */
    constructor(status: number, { code, detail, reason }: {
        code: string;
        detail: string;
        reason?: string | null;
    }, retryAfter?: number);
    /** Whether the same request may well succeed later. */
    get temporary(): boolean;
}
/**
 * @param {unknown} error
 * @param {string[]} codes
 */
export declare const hasCode: (error: unknown, ...codes: string[]) => boolean;
