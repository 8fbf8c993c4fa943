export * from "./types/index.js";
export type * from "./types/api.js";
export type { Options, Settings } from "./types/connection.js";
export type { Bot } from "./types/playing.js";
