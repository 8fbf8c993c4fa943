import { Refused } from "./refused.js";
export type Following = {
    /**
     * Ends the following, which then throws the signal's reason.
     */
    signal?: AbortSignal;
    /**
     * Gets each failure that will be
     * waited out, and null once the server answers again.
     */
    onConnection?: (trouble: Refused | null) => void;
};
/**
 * @typedef {object} Following
 * @property {AbortSignal} [signal] Ends the following, which then throws the signal's reason.
 * @property {(trouble: Refused | null) => void} [onConnection] Gets each failure that will be
 *   waited out, and null once the server answers again.
 */
/** Once a follower has reached the server, it waits out any outage, however long. */
export declare class Outages {
    #private;
    /** @param {Following} following @param {boolean} [hasReached] */
    constructor(following: Following, hasReached?: boolean);
    /** For a request. The first has the client's patience, so that a wrong address is noticed. */
    get options(): {
        signal: AbortSignal | undefined;
        patience?: number | undefined;
    };
    /** If not, the next request should not wait for news, so that its answer comes at once. */
    get isConnected(): boolean;
    reached(): void;
    /** Resolves when it is time to try again, or throws if that is no use. @param {unknown} error */
    waitOut(error: unknown): Promise<void>;
    /**
     * What `request` gives, once it succeeds.
     * @template Reply
     * @param {() => Promise<Reply>} request
     */
    outlast<Reply>(request: () => Promise<Reply>): Promise<Reply>;
}
