// Where in the game the page is, through whose eyes, and its moving on by itself.

import { Problem, sleep } from "../site/api.js";
import { notify } from "../site/forms.js";
import { recall, remember } from "../site/stored.js";
import { stepAt, stopsOf } from "./stops.js";

export const PACES = { slow: 1.8, steady: 1, brisk: 0.45, instant: 0 };

const STEP_MS = 650;
const LONGER_MS = { trick_won: 1600, deal_scored: 2200, dealt: 900 };
const SHORTEST_STEP_MS = 50; // keeps a dragged slider, or the instant pace, well under the rate limit
const LONGEST_BACKLOG = 40;
const CATCH_UP_MS = 500;

/** Fires "change" when `view`, or anything else here, is to be drawn again. */
export class Playhead extends EventTarget {
  view = null;
  #loading = false;
  #stale = false;
  #shownAt = 0;
  #timer;
  #catchUpBy = null;

  /** Without `at` or `deal`, a live game is followed and an ended one starts at its first deal. */
  constructor(log, { at, deal, eyes }) {
    super();
    this.log = log;
    this.stops = stopsOf(log.events);
    this.eyes = eyes ?? (log.head.released ? "all" : "own");
    this.pace = recall("pace") in PACES ? recall("pace") : "steady";
    // A `deal` is counted by its board, as duplicate counts it: a redeal does not add to it.
    at ??= log.events.findLast(({ data }) => data.type === "dealt" && data.board === deal)?.seq;
    this.following = !at && !log.ended;
    this.playing = this.following;
    this.at = at ? Math.min(at, log.head.seq) : this.following ? this.end : this.stops.deal[0];
    log.addEventListener("news", () => this.#hearNews());
  }

  get end() {
    return this.stops.card.at(-1);
  }

  /** Whether `view` is the game as it stands. */
  get current() {
    return this.view.seq >= this.end;
  }

  goTo(seq) {
    this.at = Math.max(1, Math.min(seq, this.log.head.seq));
    this.playing = this.following = this.at >= this.end && !this.log.ended;
    return this.show();
  }

  /** `unit` is "card", "trick" or "deal", and `direction` 1 or -1. */
  step(unit, direction) {
    const stops = this.stops[unit];
    const earlier = () => stops.findLast((seq) => seq < this.at) ?? 1;
    this.goTo(direction > 0 ? (stops.find((seq) => seq > this.at) ?? this.at) : earlier());
  }

  toggle() {
    if (!this.playing && this.at >= this.end && this.log.ended) this.at = this.stops.deal[0];
    this.playing = !this.playing;
    this.following = this.playing && this.at >= this.end;
    this.show();
  }

  seeAs(eyes) {
    this.eyes = eyes;
    this.show();
  }

  setPace(pace) {
    this.pace = pace;
    remember("pace", pace);
    this.#schedule();
  }

  /** The next step need not wait: it is the viewer's own move. */
  hurry() {
    this.#shownAt = -Infinity;
  }

  /** One request at a time, and then only for the latest position that was asked for. */
  async show() {
    clearTimeout(this.#timer);
    this.#stale = true;
    if (this.#loading) return;
    this.#loading = true;
    try {
      while (this.#stale) {
        this.#stale = false;
        await this.#load();
        if (this.#stale) await sleep(SHORTEST_STEP_MS);
      }
    } finally {
      this.#loading = false;
    }
    this.#schedule();
  }

  async #load() {
    const { log, at, eyes } = this;
    const isHead = at >= this.end && eyes === "own" && !log.head.released;
    try {
      const view = isHead ? log.head : await log.viewAt(at, eyes);
      if (view.seq !== this.view?.seq) this.#shownAt = performance.now();
      this.view = view;
    } catch (problem) {
      if (!(problem instanceof Problem) || !this.#recover(problem)) throw problem;
      this.#stale = true;
      return;
    }
    this.dispatchEvent(new Event("change"));
  }

  /** An outage is waited out. A link may ask for hands that this reader may not see. */
  #recover(problem) {
    if (problem.passing) return this.view !== null;
    if (this.eyes === "own") return false;
    notify(problem.message);
    this.eyes = "own";
    return true;
  }

  #hearNews() {
    this.stops = stopsOf(this.log.events);
    // Once the reader's own clock runs, what is still to be shown must not spend it.
    const { legal, deadline } = this.log.head;
    this.#catchUpBy = legal.length && deadline ? performance.now() + CATCH_UP_MS : null;
    if (this.following && this.#ahead().length > LONGEST_BACKLOG) this.at = this.end;
    if (this.following && this.#ahead().length) this.#schedule();
    else this.show();
  }

  #ahead() {
    return this.stops.card.filter((seq) => seq > this.at);
  }

  #schedule() {
    clearTimeout(this.#timer);
    if (!this.playing || this.#loading) return;
    const [next] = this.#ahead();
    if (next === undefined) return this.#reachEnd();
    const left = this.following && this.#catchUpBy ? this.#catchUpBy - performance.now() : Infinity;
    const skipping = this.following && (this.pace === "instant" || left < 2 * SHORTEST_STEP_MS);
    const stay = this.#shownAt + this.#stayMs() - performance.now();
    const wait = skipping ? 0 : Math.max(0, Math.min(stay, left / this.#ahead().length));
    this.#timer = setTimeout(() => {
      this.at = skipping ? this.end : next;
      this.show();
    }, wait);
  }

  #stayMs() {
    const stays = stepAt(this.log.events, this.at).map(
      ({ data }) => LONGER_MS[data.type] ?? STEP_MS,
    );
    return Math.max(SHORTEST_STEP_MS, Math.max(...stays) * PACES[this.pace]);
  }

  #reachEnd() {
    const live = !this.log.ended;
    if (live && this.following) return;
    if (this.following && this.eyes === "own" && this.log.head.released) this.eyes = "all";
    this.playing = this.following = live;
    this.show();
  }
}
