// The viewer that the game's page and the embedded one share: a table, a caption and the controls.

import { boardName } from "./board.js";
import { Pack } from "../cards/pack.js";
import { h, redraw, redrawOnChange, separated } from "../site/dom.js";
import { t } from "../site/language.js";
import { prose } from "../site/parts.js";
import { rulesets } from "../site/rulesets.js";
import { me } from "../site/session.js";
import { drawTable } from "../table/table.js";
import { seqOfPlay } from "./address.js";
import { GameLog } from "./log.js";
import { narrate } from "./narration.js";
import { notes } from "./notes.js";
import { Playhead } from "./playhead.js";
import { settings } from "./settings.js";
import { stepAt } from "./stops.js";
import { transport } from "./transport.js";

const SOUTH = 2;
const OFFICIAL = ["official_scores", "official_sheet", "official_result", "ending"];

export class Viewer {
  directs = false;
  /** What a page adds to the scene: see `drawTable`. */
  controls = {};
  #stage = h(".stage");
  #caption = h("p.caption", { role: "status" });
  trouble = h("p.trouble", { role: "status" });
  #updateCaption = redrawOnChange(this.#caption);
  #drawnSeq = Infinity;

  static async open(id, address) {
    const [log, known] = await Promise.all([GameLog.open(id, address.invite), rulesets()]);
    return new Viewer(log, known.get(log.head.ruleset), address);
  }

  constructor(log, ruleset, address) {
    Object.assign(this, { log, ruleset, pack: new Pack(ruleset), hideResult: address.hideResult });
    const at = address.play === undefined ? address.at : seqOfPlay(log.events, address.play);
    this.playhead = new Playhead(log, { ...address, at });
    this.onChange(() => this.#draw());
    log.addEventListener("connection", () => this.#drawTrouble());
  }

  get ownSeats() {
    return this.log.ownSeats;
  }

  get isCreator() {
    return Boolean(me()) && this.log.events[0].by.id === me().id;
  }

  /** The last event that may be told of: no later one than the table's, if that would spoil it. */
  get horizon() {
    const { view, following, current } = this.playhead;
    return (this.hideResult || following) && !current ? view.seq : this.log.head.seq;
  }

  /** The view on the table. From the game's end on, it has the result as that stands now. */
  get view() {
    const { view } = this.playhead;
    const { head } = this.log;
    if (view.seq < head.seq && !["finished", "aborted"].includes(view.status)) return view;
    return { ...view, ...Object.fromEntries(OFFICIAL.map((field) => [field, head[field]])) };
  }

  /** An imported board, unless its report shows that a claim was made at the table. */
  get resultOnly() {
    const { head, events, board } = this.log;
    return head.imported && !events[0].data.transcript && (!board || Boolean(board.result_only));
  }

  /** What `drawTable` and `narrate` are given. */
  get scene() {
    const { view, resultOnly } = this;
    const { eyes } = this.playhead;
    // Whoever holds several seats gets the one to act in front of them, where the cards are large.
    const acting = this.log.ended ? null : view.you;
    const own = acting ?? view.seats.findIndex((seat) => seat.player === me()?.id);
    const bottom = Number.isInteger(eyes) ? eyes : view.imported ? SOUTH : Math.max(0, own);
    return { view, eyes, bottom, ruleset: this.ruleset, pack: this.pack, resultOnly };
  }

  /** `prompt` goes between the table and the replay's controls. */
  element(prompt) {
    const replay = h(".replay", transport(this.playhead), settings(this));
    this.onChange(() => (replay.hidden = this.log.head.status === "waiting"));
    const under = h(".under", this.#caption, prompt);
    return h(".viewer", this.trouble, this.#origin(), this.#stage, under, replay, notes(this));
  }

  /** With no controls, for a table that something else moves. */
  bareElement() {
    return h(".viewer", this.#stage, h(".under", this.#caption), notes(this, { bare: true }));
  }

  #origin() {
    const { board } = this.log;
    const words = board && [board.event && h("bdi", board.event), boardName(board)];
    return board && h("p.origin.quiet", separated(words));
  }

  onChange(listener) {
    this.playhead.addEventListener("change", listener);
  }

  refresh() {
    this.playhead.dispatchEvent(new Event("change"));
  }

  setHideResult(hide) {
    this.hideResult = hide;
    this.refresh();
  }

  /** Call once everything that listens is in place. */
  async start() {
    await this.playhead.show();
    this.log.follow();
  }

  #draw() {
    const { scene } = this;
    const { seq } = scene.view;
    const step = stepAt(this.log.events, seq);
    const played = step.find(({ data }) => data.type === "card_played")?.data.card;
    const arriving = seq > this.#drawnSeq;
    this.#drawnSeq = seq;
    redraw(this.#stage, drawTable({ ...scene, played, arriving, ...this.controls }));
    this.#updateCaption([seq, scene.eyes], () =>
      step.map((event) => narrate(event, scene)).map((words) => words && [words, " "]),
    );
  }

  #drawTrouble() {
    const { trouble } = this.log;
    const words = trouble?.passing ? t("The connection is lost. Trying again…") : trouble?.message;
    redraw(this.trouble, words && prose(words));
  }
}
