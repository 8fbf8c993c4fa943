import type { Action, Notice, View } from "../types/api.js";
import type { Connection } from "./connection.js";
import type { Following } from "./outages.js";
export type Bot = (view: View) => Action | Promise<Action>;
export type RunOptions = {
    /**
     * Whether to take the seats that are reserved for you: true.
     */
    takeSeats?: boolean;
    until?: (news: Notice) => boolean;
};
/**
 * @param {Connection} connection
 * @param {string} game
 * @param {Bot} bot
 * @param {Following} following
 */
export declare function playGame(connection: Connection, game: string, bot: Bot, following: Following): Promise<View>;
/**
 * @param {Connection} connection
 * @param {Bot} bot
 * @param {RunOptions & Following} options
 */
export declare function playAll(connection: Connection, bot: Bot, { takeSeats, until, ...following }: RunOptions & Following): Promise<void>;
