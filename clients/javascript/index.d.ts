export * from "./types/index.js";
export type * from "./types/api.js";
export type { Options, Settings } from "./types/connection.js";
export type { FeedOptions } from "./types/feed.js";
export type { Following } from "./types/outages.js";
export type { Bot } from "./types/playing.js";
