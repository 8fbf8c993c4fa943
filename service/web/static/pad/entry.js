// The slip that is being written on this phone. It outlasts a reload and a lost connection.

import { Problem, post, randomHex } from "../site/api.js";
import { queueKey, slipKey } from "../site/leftovers.js";
import { me } from "../site/session.js";
import { recall, remember } from "../site/stored.js";
import { SlipQueue, writtenSince } from "./queue.js";

const RETRY_MS = 3000;

/**
 * `draft` is null, or has the `slip`, its `kind`, and the seq it began at. Saving moves it to
 * `queue`. Fires "change".
 */
export class Entry extends EventTarget {
  #log;
  #player = me()?.id;
  #retry;

  constructor(log) {
    super();
    this.#log = log;
    this.draft = recall(slipKey(log.head.id, this.#player));
    this.queue = new SlipQueue({
      log,
      writer: () => (this.#isWriterSignedIn() ? this.#player : undefined),
      load: () => recall(queueKey(log.head.id, this.#player)),
      store: (all) => {
        if (this.#isWriterSignedIn()) remember(queueKey(log.head.id, this.#player), all);
        this.dispatchEvent(new Event("change"));
      },
      post: (saved) => this.#post(saved),
    });
    // Release 1.1 kept a saved slip as the draft.
    if (this.draft?.unsent) this.#enqueue(this.draft);
  }

  /** The draft, or a saved slip that is held, or else an empty one for the next deal, or null. */
  get shown() {
    const [first] = this.queue.all;
    if (this.draft || first) return this.draft ?? (first.held ? first : null);
    return this.nextDeal ? this.#opened({ deal: this.nextDeal }) : null;
  }

  /** The deal after those on the sheet and in the queue. Null when there can be none. */
  get nextDeal() {
    const { deal, closed } = this.#log.head.pad;
    const saved = this.queue.all.map(({ slip }) => slip.deal);
    if (!deal || closed || saved.includes(undefined)) return null;
    return Math.max(deal, ...saved.map((one) => one + 1));
  }

  /** The latest slip that came in after the one that is shown was begun, and that it would undo. */
  get overtaken() {
    return this.shown && writtenSince(this.#log.events, this.shown).at(-1);
  }

  /** Whether a saved deal is not yet in the sheet's totals. */
  get isSheetBehind() {
    const others = this.queue.all.filter(({ key }) => key !== this.shown?.key);
    return Boolean(this.#log.head.slip?.deal) || others.some(({ slip }) => slip.deal);
  }

  /** The slip that is shown. Until totals are typed they are the sheet's, if it has any. */
  get slip() {
    const { slip, kind } = this.shown;
    const { scores } = this.#log.head;
    const follows = kind === "scores" && !slip.scores && !this.isSheetBehind;
    return follows && scores.some(Boolean) ? { scores } : slip;
  }

  /** Starts from what was last saved or written for that deal. */
  open(deal) {
    const saved = this.queue.all.findLast(({ slip }) => slip.deal === deal);
    this.#keep(saved?.held ? saved : this.#opened(saved?.slip ?? this.#written(deal) ?? { deal }));
  }

  begin(slip) {
    this.#keep(this.#opened(slip));
  }

  /** Another form for the slip that is shown. */
  restart(slip) {
    const { key, since, sinceHash, own } = this.shown;
    this.#keep({ ...this.#opened(slip), key, since, sinceHash, own });
  }

  edit(fields) {
    this.note(fields);
    this.#keep(this.draft);
  }

  /** As `edit`, but with no "change", which would redraw the field that is being typed in. */
  note(fields) {
    const draft = this.shown;
    this.draft = { ...draft, slip: { ...draft.slip, ...fields }, held: undefined };
    this.#store();
  }

  discard() {
    const { key } = this.shown;
    this.#keep(null);
    if (key) this.queue.remove(key);
    this.send();
  }

  /** Pressing Save after the warning means to replace what came in meanwhile. */
  save({ sure = false, urgent = false } = {}) {
    const since = this.overtaken?.seq ?? this.shown.since;
    const sinceHash = this.overtaken?.hash ?? this.shown.sinceHash;
    this.#enqueue({ ...this.shown, slip: this.slip, since, sinceHash, sure, urgent, posted: false });
    this.send();
  }

  async send() {
    clearTimeout(this.#retry);
    try {
      await this.queue.send();
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      if (problem.passing) this.#retry = setTimeout(() => this.send(), RETRY_MS);
    }
  }

  #enqueue({ key, slip, kind, since, sinceHash, own, sure, urgent, posted }) {
    const saved = { key: randomHex(), slip, kind, since, sinceHash, own, sure, urgent, posted };
    this.queue.add(saved, key);
    this.#keep(null);
  }

  async #post({ key, slip, sure }) {
    const reply = await post(`${this.#log.path}/slips`, slip, { ask_first: !sure }, { key });
    const { seq } = reply.events[0];
    if (this.draft) this.draft = { ...this.draft, own: [...(this.draft.own ?? []), seq] };
    this.#store();
    return seq;
  }

  #isWriterSignedIn() {
    this.#player ??= me()?.id; // a visitor may have joined on this page
    return this.#player !== undefined && this.#player === me()?.id;
  }

  #store() {
    if (this.#isWriterSignedIn()) remember(slipKey(this.#log.head.id, this.#player), this.draft);
  }

  #opened(written) {
    // Later declarers follow from the first, who may have been corrected since this was written.
    const slip = written.deal > 1 ? { ...written, declarer: undefined } : written;
    const { seq, hash, pad } = this.#log.head;
    const byPoints = slip.points || pad.forms.length === 0;
    const kind = !slip.deal ? "scores" : byPoints ? "points" : "facts";
    return { slip, since: seq, sinceHash: hash, kind };
  }

  /** The slip behind a deal's row. After a swap, that is the one that was written for the other. */
  #written(deal) {
    const { events, head } = this.#log;
    const row = head.sheet[deal - 1];
    const isBehindRow = ({ type, slip, points }) =>
      type === "slip_written" &&
      slip.deal &&
      (slip.contract ?? null) === row.contract &&
      String(points) === String(row.points);
    const slips = events.flatMap(({ data }) => (row && isBehindRow(data) ? [data.slip] : []));
    const slip = slips.findLast((one) => one.deal === deal) ?? slips.at(-1);
    return slip && { ...slip, deal, declarer: row.declarer ?? undefined, swap_with: undefined };
  }

  #keep(draft) {
    this.draft = draft;
    this.#store();
    this.dispatchEvent(new Event("change"));
  }
}
