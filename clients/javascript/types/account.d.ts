import type { Notice } from "../types/api.js";
import type { Connection } from "./connection.js";
import type { Following } from "./outages.js";
/** @import { ListedGame, Notice, Operations, View } from "../types/api.js" */
/** @import { Connection } from "./connection.js" */
/** @import { Following } from "./outages.js" */
/**
 * @param {Connection} connection
 * @param {Following} following
 * @returns {AsyncGenerator<Notice, void>}
 */
export declare function followAccount(connection: Connection, following: Following): AsyncGenerator<Notice, void>;
