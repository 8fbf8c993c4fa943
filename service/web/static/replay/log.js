// One game as this page knows it: its events, its latest view, and its view at any event.

import { Problem, client, get, getAll, post, remove, url } from "../site/api.js";
import { language } from "../site/language.js";
import { embedded, me } from "../site/session.js";
import { reloadAfterRewind, tellOfRewind } from "./rewind.js";

const IDLE_SECONDS = 8;
const EMBEDDED_SECONDS = 1.5;
const KEPT_VIEWS = 300;
const EXPLAINED = { explain: true, lang: language };

function unlessRewound(problem) {
  if (problem.code !== "log_rewound") throw problem;
  return reloadAfterRewind();
}

/** Fires "news" when the game has moved on, and "connection" when `trouble` changes. */
export class GameLog extends EventTarget {
  events = [];
  head = null;
  trouble = null;
  /** An imported game's line of its report, while that is kept. */
  board = null;
  #views = new Map();
  #absorbing = Promise.resolve();

  constructor(id, invite) {
    super();
    this.path = `/v1/games/${id}`;
    this.invite = invite;
  }

  static async open(id, invite) {
    const log = new GameLog(id, invite);
    tellOfRewind();
    await log.refresh();
    if (log.head.imported && !log.events[0].data.transcript) await log.#readBoard();
    return log;
  }

  get ended() {
    return this.head.status === "finished" || this.head.status === "aborted";
  }

  get ownSeats() {
    const { seats } = this.head;
    return [...seats.keys()].filter((seat) => seats[seat].player === me()?.id);
  }

  get(part, query, options) {
    return get(this.path + part, { ...query, invite: this.invite }, options);
  }

  async #view(query) {
    return this.#named(await this.get("", { ...query, ...EXPLAINED }).catch(unlessRewound));
  }

  /** With this in its query, a request is refused if the server has lost what this page has. */
  get #place() {
    return { after: this.head?.seq, after_hash: this.head?.hash };
  }

  #named(view) {
    // The findings speak of North and South.
    this.board?.names?.forEach(
      (name, n) => (view.seats[n].recorded = name && `${name} (${"NESW"[n]})`),
    );
    return view;
  }

  async #readBoard() {
    this.board = await this.get("/board").catch((problem) => {
      if (problem.code !== "not_found") throw problem;
      return null;
    });
    this.#named(this.head);
  }

  /** `{ items, may_write }`. A game has no more notes than one page holds. */
  readNotes() {
    return this.get("/notes", { limit: 1000 });
  }

  getAll(part, query) {
    return getAll(this.path + part, { ...query, invite: this.invite });
  }

  async post(part, body) {
    const reply = await post(this.path + part, body, part === "/actions" ? EXPLAINED : {});
    // The reply is for the seat that acted, and whoever holds several is to see the next of them.
    // After an outage the reply may be from a restored database, which `refresh` would notice.
    const suffices = reply.view?.prompt && this.ownSeats.length === 1 && !this.trouble;
    await (suffices ? this.#absorb(reply.view, reply.events) : this.refresh());
    return reply;
  }

  async remove(part) {
    await remove(this.path + part);
    await this.refresh();
  }

  async refresh() {
    await this.#absorb(await this.#view(this.#place));
  }

  /** `eyes` is "own", "all" or a seat's number. */
  async viewAt(at, eyes) {
    const key = `${at} ${eyes}`;
    if (!this.#views.has(key)) {
      const sight = eyes === "own" ? {} : eyes === "all" ? { all_hands: true } : { seat: eyes };
      const view = await this.#view({ at, ...sight });
      if (this.#views.size >= KEPT_VIEWS) this.#views.delete(this.#views.keys().next().value);
      this.#views.set(key, view);
    }
    return this.#views.get(key);
  }

  /** For as long as the page is open, through any outage. */
  async follow() {
    const leaving = new AbortController();
    const views = client.follow(this.head.id, {
      after: () => this.head,
      query: { ...EXPLAINED, invite: this.invite || undefined },
      pastEnd: true,
      interval: () => this.#interval(),
      signal: leaving.signal,
      onConnection: (trouble) => this.#report(trouble),
      onRewind() {
        leaving.abort();
        reloadAfterRewind();
      },
    });
    try {
      for await (const view of views) {
        // Matchmaking has moved the reader, and the page is leaving for their new table.
        if (view.id !== this.head.id) return;
        await this.#hear(view);
      }
    } catch (problem) {
      if (problem instanceof Problem) this.#report(problem);
      else if (!leaving.signal.aborted) throw problem;
    }
  }

  /** A browser has six connections to a server, so only a live game in sight may hold one.
   * Not even that if it is embedded, since there may be any number on a page. */
  #interval() {
    if (this.head.released || document.hidden) return IDLE_SECONDS;
    return embedded ? EMBEDDED_SECONDS : 0;
  }

  /** If the view's events cannot be read, `head` stays as it was, and the view comes again. */
  async #hear(view) {
    try {
      await this.#absorb(this.#named(view));
      this.#report(null);
    } catch (problem) {
      if (!problem.passing) throw problem;
      this.#report(problem);
    }
  }

  #report(trouble) {
    if (trouble?.code === this.trouble?.code) return;
    this.trouble = trouble;
    this.dispatchEvent(new Event("connection"));
  }

  /** One at a time: a reply to an action and the long poll bring the same news. */
  #absorb(view, offered = []) {
    const done = this.#absorbing.then(() => this.#catchUp(view, offered));
    this.#absorbing = done.catch(() => {});
    return done;
  }

  async #catchUp(view, offered) {
    if (this.head && view.seq <= this.head.seq) return;
    // An undone forfeit hides the cards again, and this page has been showing every hand.
    if (this.head?.released && !view.released && view.venue === "online") {
      location.replace(url(location.pathname, { invite: this.invite }));
      return new Promise(() => {}); // or this view would come again, and restart the loading
    }
    // Release opens the events that were redacted when they came.
    const kept = view.released === this.head?.released ? this.events : [];
    const suffices = offered[0]?.seq === kept.length + 1 && offered.at(-1).seq === view.seq;
    const from = kept.length ? this.#place : {};
    const fresh = suffices ? offered : await this.getAll("/events", from).catch(unlessRewound);
    this.events = [...kept, ...fresh].slice(0, view.seq);
    this.head = view;
    this.dispatchEvent(new Event("news"));
  }
}
