// One table of a broadcast, playing by itself, and in duplicate another in step beside it.

import { Playback } from "../replay/playback.js";
import { reloadAfterRewind } from "../replay/rewind.js";
import { dealAt } from "../replay/stops.js";
import { Viewer } from "../replay/viewer.js";
import { get } from "../site/api.js";
import { h, redraw, redrawOnChange } from "../site/dom.js";
import { t } from "../site/language.js";
import { me } from "../site/session.js";
import { counterpart, inStep, parting } from "./compare.js";

const LAST_SEQ = 2 ** 31 - 1;

function namesAt({ players, replaced }) {
  const named = [...players, ...replaced].filter((one) => one?.name);
  return Object.fromEntries(named.map(({ player, name }) => [player, name]));
}

function officialAt({ scores, official_result: result, ending }) {
  return { official_scores: scores, official_result: result, ending };
}

/** For a commentator, to whom the game's own page may still be shut. */
class CommentedPlayback extends Playback {
  async readNotes() {
    const notes = await get(`${this.path}/notes`, { limit: 1000, invite: this.invite });
    return { ...notes, items: notes.items.filter(({ at }) => at <= this.events.length) };
  }
}

export class Stage {
  element = h(".stack");
  #viewers = [];
  #tables = [];
  #parting = h("p.parting", { role: "status" });
  #updateParting = redrawOnChange(this.#parting);

  constructor(ruleset, { invite, bare }) {
    Object.assign(this, { ruleset, invite, bare });
  }

  /** `tables` are one or two of a broadcast's, the same each time, with a deal open. */
  async update(tables) {
    const fetched = await Promise.all(tables.map((table, n) => this.#fetchNew(table, n)));
    if (!this.#viewers.length) return this.#open(tables, fetched);
    const { playhead } = this.#viewers[0];
    this.#viewers.forEach((viewer, n) => {
      const { log } = viewer;
      log.names = namesAt(tables[n]);
      const isRuled = log.setOfficial(officialAt(tables[n])) && !fetched[n].footage.events.length;
      if (isRuled && viewer.playhead.view) viewer.refresh();
      log.setNotes(fetched[n].notes);
    });
    this.#viewers[1]?.log.extend(fetched[1].footage);
    if (!fetched[0].footage.events.length) return;
    const wasWaiting = playhead.following;
    this.#viewers[0].log.extend(fetched[0].footage);
    if (wasWaiting) await this.#playLatest();
  }

  /** In the middle of a deal, which more footage, or another round, should not cut short. */
  get isBusy() {
    const playhead = this.#viewers[0]?.playhead;
    return Boolean(playhead?.playing && playhead.at < playhead.end);
  }

  async updateNotes() {
    for (const [n, table] of this.#tables.entries()) {
      const { notes } = await this.#fetch(table, LAST_SEQ);
      const { log } = this.#viewers[n];
      log.setNotes(notes.filter(({ at }) => at <= log.events.length));
    }
  }

  stop() {
    const playhead = this.#viewers[0]?.playhead;
    if (playhead?.playing) playhead.toggle();
  }

  async #mayWrite({ game }) {
    if (!me() || this.bare) return false;
    const asked = get(`/v1/games/${game}/notes`, { limit: 1, invite: this.invite });
    return asked.then(
      (notes) => notes.may_write,
      () => false,
    );
  }

  /** The last event that it has is fetched again, to see that a restore has not replaced it. */
  async #fetchNew(table, n) {
    const last = this.#viewers[n]?.log.events.at(-1);
    if (!last) return this.#fetch(table);
    const { footage, notes } = await this.#fetch(table, last.seq - 1);
    const [again, ...events] = footage.events;
    if (again && again.hash !== last.hash) return reloadAfterRewind();
    return { footage: { events, frames: footage.frames.slice(1) }, notes };
  }

  #fetch({ game }, after) {
    return get(`/v1/games/${game}/broadcast/playback`, { after, invite: this.invite });
  }

  async #open(tables, fetched) {
    const mayWrite = await this.#mayWrite(tables[0]);
    this.#tables = tables;
    this.#viewers = tables.map((table, n) => {
      const names = namesAt(table);
      const Log = mayWrite && n === 0 ? CommentedPlayback : Playback;
      const log = new Log({ ...fetched[n].footage, notes: fetched[n].notes, names });
      Object.assign(log, { path: `/v1/games/${table.game}`, invite: this.invite });
      log.setOfficial(officialAt(table));
      return new Viewer(log, this.ruleset, { eyes: "all", at: 1 });
    });
    const [main, other] = this.#viewers;
    const titled = (viewer, n) =>
      h(
        "section",
        h("h2", t("Table {number}", { number: tables[n].number })),
        n === 0 && !this.bare ? viewer.element() : viewer.bareElement(),
      );
    const sections = this.#viewers.map(titled);
    if (other) {
      main.onChange(() => this.#keepInStep(sections));
      other.onChange(() => this.#mark(sections));
    }
    await this.#playLatest();
    redraw(this.element, other && this.#parting, h(".on-air", sections));
  }

  async #playLatest() {
    const { playhead, log } = this.#viewers[0];
    const dealt = log.events.findLast(({ data }) => data.type === "dealt").seq;
    await playhead.goTo(playhead.stops.card.find((stop) => stop >= dealt));
    if (!playhead.playing) playhead.toggle();
  }

  #deals() {
    const [main, other] = this.#viewers;
    const deal = dealAt(main.log.events, main.playhead.view.seq);
    return [deal, counterpart(deal, other.log.events)];
  }

  #keepInStep(sections) {
    const [main, { playhead }] = this.#viewers;
    const [deal, same] = this.#deals();
    sections[1].hidden = !same;
    if (same) {
      const seq = inStep(deal, main.playhead.view.seq, same);
      playhead.at = playhead.stops.card.find((stop) => stop >= seq) ?? playhead.end;
      playhead.seeAs(main.playhead.eyes);
    }
    this.#mark(sections);
  }

  #mark(sections) {
    const [{ pack, playhead }] = this.#viewers;
    const [deal, same] = this.#deals();
    const parted = same && parting(deal, same);
    const cards = parted ? parted.plays.map(({ data }) => data.card) : [];
    cards.forEach((card, n) =>
      sections[n].querySelector(`.cloth [data-card="${card}"]`)?.classList.add("parted"),
    );
    this.#updateParting([deal[0].seq, Boolean(same), cards], () => {
      if (!same) return t("The other table did not play these cards.");
      if (!parted) return t("Both tables play the same cards.");
      const [first, second] = cards.map((card) => pack.mention(card));
      const onclick = () => playhead.goTo(parted.plays[0].seq);
      return [
        t("The tables part at card {number}: {first} against {second}.", {
          number: parted.number,
          first,
          second,
        }),
        !this.bare && [" ", h("button.link", { onclick }, t("Show it"))],
      ];
    });
  }
}
