// The slip that is being written on this phone. It outlasts a reload and a lost connection.

import { Problem } from "../site/api.js";
import { t } from "../site/language.js";
import { slipKey } from "../site/leftovers.js";
import { me } from "../site/session.js";
import { recall, remember } from "../site/stored.js";

const RETRY_MS = 3000;

const wordsFor = ({ code, message }) =>
  code === "forbidden" ? t("Only a director can change this now.") : message;

/** `draft` is null, or has the `slip`, its `kind`, and the seq it began at. Fires "change". */
export class Entry extends EventTarget {
  refusal = null;
  #log;
  #player = me()?.id;
  #sending = false;

  constructor(log) {
    super();
    this.#log = log;
    this.draft = recall(slipKey(log.head.id, this.#player));
  }

  /** The draft, or else an empty one for the next deal. Null when the sheet is full. */
  get shown() {
    const { deal } = this.#log.head.pad;
    return this.draft ?? (deal ? this.#opened({ deal }) : null);
  }

  /** The latest slip for the draft's deal that came in after the draft was begun. */
  get overtaken() {
    const { slip, since } = this.draft ?? {};
    const written = slip && this.#written(slip.deal);
    return written?.seq > since ? written : null;
  }

  /** Starts from what was last written for that deal. */
  open(deal) {
    this.#keep(this.#opened(this.#written(deal)?.data.slip ?? { deal }));
  }

  begin(slip) {
    this.#keep(this.#opened(slip));
  }

  edit(fields) {
    this.note(fields);
    this.#keep(this.draft);
  }

  /** As `edit`, but with no "change", which would redraw the field that is being typed in. */
  note(fields) {
    const draft = this.shown;
    this.draft = { ...draft, slip: { ...draft.slip, ...fields } };
    this.#store();
  }

  discard() {
    this.#keep(null);
  }

  /** Pressing Save after the warning means to replace what came in meanwhile. */
  save() {
    const since = this.overtaken?.seq ?? this.shown.since;
    this.#keep({ ...this.shown, since, unsent: true, posted: false });
    return this.send();
  }

  async send() {
    if (this.#sending || !this.draft?.unsent) return;
    this.#sending = true;
    try {
      await this.#log.refresh();
      if (!this.#isWriterSignedIn()) return;
      // Our own slip may have arrived though its reply did not. Another's is never overwritten.
      const { overtaken, draft } = this;
      if (!overtaken) {
        this.#keep({ ...draft, posted: true });
        await this.#log.post("/slips", draft.slip);
      }
      const arrived = !overtaken || (draft.posted && overtaken.by.id === me()?.id);
      this.#keep(arrived ? null : { ...draft, unsent: false });
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      if (problem.passing) setTimeout(() => this.send(), RETRY_MS);
      else this.#keep({ ...this.draft, unsent: false }, wordsFor(problem));
    } finally {
      this.#sending = false;
    }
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
    const { seq, pad } = this.#log.head;
    const byPoints = slip.points || pad.forms.length === 0;
    return { slip, since: seq, kind: slip.scores ? "scores" : byPoints ? "points" : "facts" };
  }

  #written(deal) {
    return this.#log.events.findLast(
      ({ data }) => data.type === "slip_written" && data.slip.deal === deal,
    );
  }

  #keep(draft, refusal = null) {
    Object.assign(this, { draft, refusal });
    this.#store();
    this.dispatchEvent(new Event("change"));
  }
}
