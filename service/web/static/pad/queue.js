// The slips that were saved on this phone: sent in order, and kept until the server has them.

/** @import { Slip, View } from "triomphe-api" */

/**
 * @typedef {object} Saved
 * @property {string} key Its Idempotency-Key, so that sending it twice writes it once.
 * @property {Slip} slip With neither `deal` nor `scores`, it ends the game with the sheet's totals.
 * @property {string} kind The form that it was entered on.
 * @property {number} since The last event that its writer had seen.
 * @property {string} [sinceHash] That event's hash, by which a restore of the server is noticed.
 * @property {number[]} [own] The later events that this queue wrote itself.
 * @property {boolean} [sure] Its writer was told that it looks like a mistake, and insisted.
 * @property {boolean} [urgent] It may take the place of a slip that waits to be confirmed.
 * @property {boolean} [posted] The server may have it already.
 * @property {Hold} [held] It waits for its writer, and so do all after it.
 */
/** @typedef {{ code: string, reason?: string | null, detail?: string | null }} Hold */
/** @typedef {{ type: string, slip?: Slip }} Fact */
/** @typedef {{ seq: number, hash: string, by: { id?: string | null }, data: Fact }} LogEvent */
/** @typedef {{ head: View, events: LogEvent[], refresh(): Promise<void> }} Log */
/**
 * @typedef {object} Surroundings
 * @property {Log} log
 * @property {() => string | undefined} writer The player whose slips these are, if signed in.
 * @property {() => Saved[] | null} load
 * @property {(all: Saved[] | null) => void} store
 * @property {(saved: Saved) => Promise<number>} post Gives the seq of the slip's event.
 */

/**
 * The slips for the same deal that came in unseen. Totals depend on every deal.
 * @param {LogEvent[]} events
 * @param {Pick<Saved, "slip" | "since" | "sinceHash" | "own">} saved
 */
export function writtenSince(events, { slip, since, sinceHash, own = [] }) {
  // After a restore, any slip in the log may be one that the writer never saw.
  const wasLost = sinceHash !== undefined && events[since - 1]?.hash !== sinceHash;
  /** @param {Slip} [other] */
  const overlaps = (other) =>
    !slip.deal ||
    [other?.deal, other?.swap_with].some((n) => n && (n === slip.deal || n === slip.swap_with));
  return events.filter(
    ({ seq, data }) =>
      data.type === "slip_written" &&
      (wasLost || (seq > since && !own.includes(seq))) &&
      overlaps(data.slip),
  );
}

/**
 * Whether sending it now would lose another deal, whose slip has yet to be confirmed.
 * @param {View} view
 * @param {Saved} saved
 */
export function mustWait({ slip: waiting }, { slip, urgent, posted }) {
  return Boolean(waiting && waiting.deal !== (slip.deal ?? null) && !urgent && !posted);
}

/** Storage is the only copy, since another tab may share it. */
export class SlipQueue {
  #around;
  #sending = false;
  #askedAgain = false;

  /** @param {Surroundings} around */
  constructor(around) {
    this.#around = around;
  }

  get all() {
    return this.#around.load() ?? [];
  }

  /**
   * @param {Saved} saved
   * @param {string} [replacing] The key of a held slip, whose place it takes.
   */
  add(saved, replacing) {
    const { all } = this;
    const place = all.findIndex(({ key }) => key === replacing);
    this.#keep(place < 0 ? [...all, saved] : all.with(place, saved));
  }

  /** @param {string} key @param {Partial<Saved>} fields */
  change(key, fields) {
    this.#keep(this.all.map((one) => (one.key === key ? { ...one, ...fields } : one)));
  }

  /** @param {string} key */
  remove(key) {
    this.#keep(this.all.filter((one) => one.key !== key));
  }

  /** Sends all that can go. It rejects if the server cannot be reached, and nothing is lost. */
  async send() {
    this.#askedAgain = true;
    if (this.#sending) return;
    this.#sending = true;
    try {
      while (this.#askedAgain) {
        this.#askedAgain = false;
        while (await this.#sendFirst());
      }
    } finally {
      this.#sending = false;
    }
  }

  /** Resolves with whether the first slip has left the queue. */
  async #sendFirst() {
    const { log } = this.#around;
    if (!this.#first) return false;
    await log.refresh();
    const saved = this.#first;
    if (!saved || mustWait(log.head, saved)) return false;
    const unseen = writtenSince(log.events, saved);
    // Our own slip may have arrived though its reply did not. Another's is never overwritten.
    const mayBeOurs = saved.posted && unseen.some(({ by }) => by.id === this.#around.writer());
    if (unseen.length > 0 && !mayBeOurs) {
      this.change(saved.key, { held: { code: "overtaken" } });
      return false;
    }
    const takesSheet = !saved.slip.deal && !saved.slip.scores;
    if (takesSheet && log.head.status === "finished") {
      this.remove(saved.key); // the deal before it has ended the game
      return true;
    }
    return this.#post(takesSheet ? { ...saved, slip: { scores: log.head.scores } } : saved);
  }

  /** @param {Saved} saved */
  async #post(saved) {
    this.change(saved.key, { slip: saved.slip, posted: true });
    let seq;
    try {
      seq = await this.#around.post(saved);
    } catch (error) {
      const problem = /** @type {Hold & { passing?: boolean }} */ (error);
      const { code, reason, detail, passing } = problem;
      if (passing !== false) throw error;
      this.change(saved.key, { held: { code, reason, detail } });
      return false;
    }
    await this.#around.log.refresh();
    const rest = this.all.filter(({ key }) => key !== saved.key);
    this.#keep(rest.map((one) => ({ ...one, own: [...(one.own ?? []), seq] })));
    return true;
  }

  get #first() {
    const [first] = this.all;
    return this.#around.writer() && !first?.held ? first : undefined;
  }

  /** @param {Saved[]} all */
  #keep(all) {
    this.#around.store(all.length > 0 ? all : null);
  }
}
