// A game whose views came with it, in place of a GameLog: published, dropped, or broadcast.

import { h, redraw } from "../site/dom.js";
import { t } from "../site/language.js";
import { drawSheet } from "../table/sheet.js";
import { noteFigure } from "./notes.js";

const FRAMES_A_KEPT_VIEW = 50;

export class Playback extends EventTarget {
  events = [];
  head = null;
  trouble = null;
  ownSeats = [];
  allOpen = true;
  #frames = [];
  #kept = [null];
  #notes;
  #official = {};

  /** `names` are by player's id, and `guests` by seat. */
  constructor({ events, frames, notes = [], names = {}, guests = {} }) {
    super();
    Object.assign(this, { names, guests });
    this.#notes = { items: notes };
    this.extend({ events, frames });
  }

  get ended() {
    return this.head.status === "finished" || this.head.status === "aborted";
  }

  extend({ events, frames }) {
    this.events = this.events.concat(events);
    this.#frames = this.#frames.concat(frames);
    this.head = { ...this.viewAt(this.events.length, "own"), ...this.#official };
    this.dispatchEvent(new Event("news"));
  }

  /** A broadcast's footage stops before the rulings on its last deal. True if these are news. */
  setOfficial(fields) {
    if (JSON.stringify(fields) === JSON.stringify(this.#official)) return false;
    this.#official = fields;
    this.head = { ...this.head, ...fields };
    return true;
  }

  setNotes(items) {
    this.#notes = { items };
    this.dispatchEvent(new Event("notes"));
  }

  readNotes() {
    return this.#notes;
  }

  follow() {}

  /** `eyes` is "all", a seat's number, or "own" for a spectator's. */
  viewAt(at, eyes) {
    const { sees, ...view } = this.#whole(at);
    const you = Number.isInteger(eyes) && view.seats[eyes] ? eyes : null;
    const visible = sees?.at(you ?? -1) ?? [];
    const seats = view.seats.map((seat, n) => ({
      ...seat,
      name: seat.player ? this.#nameOf(seat.player, n) : (this.guests[n] ?? seat.name),
      leaver: seat.leaver && { ...seat.leaver, name: this.#nameOf(seat.leaver.player, n) },
      shown: eyes === "all" ? seat.shown : seat.shown.filter((card) => visible.includes(card)),
    }));
    const signal = view.deal?.signal;
    const hidesSignal = signal && eyes !== "all" && you !== signal.seat && you !== signal.to;
    const deal = hidesSignal ? { ...view.deal, signal: { ...signal, card: null } } : view.deal;
    return { ...view, seats, deal, you, hand: you === null ? null : view.seats[you].shown };
  }

  /** A bare record names nobody, which is not to say that they were erased. */
  #nameOf(player, seat) {
    if (Object.keys(this.names).length) return this.names[player] ?? null;
    return t("Seat {number}", { number: seat + 1 });
  }

  #whole(at) {
    const start = Math.min(Math.floor(at / FRAMES_A_KEPT_VIEW), this.#kept.length - 1);
    let view = this.#kept[start];
    for (let seq = start * FRAMES_A_KEPT_VIEW + 1; seq <= at; seq++) {
      view = patched(view, this.#frames[seq - 1]);
      if (seq % FRAMES_A_KEPT_VIEW === 0) this.#kept[seq / FRAMES_A_KEPT_VIEW] = view;
    }
    return view;
  }
}

function patched(old, patch) {
  if (patch?.constructor !== Object) return patch;
  const value = Array.isArray(old) ? [...old] : { ...old };
  for (const [key, change] of Object.entries(patch)) value[key] = patched(value[key], change);
  return value;
}

/** A viewer with its score sheet beside it, and `more` under that. Real cards leave no table. */
export function withSheet(viewer, ...more) {
  const { log, playhead, pack } = viewer;
  const online = log.head.venue === "online";
  const sheet = h(".stack");
  const goToDeal = (number) => online && playhead.goTo(playhead.stops.deal[number - 1]);
  viewer.onChange(() => {
    const view = online && viewer.hideResult ? viewer.view : log.head;
    const current = playhead.view.deal?.number;
    redraw(sheet, drawSheet(view, pack, { current, goToDeal }));
  });
  const notes = !online && log.readNotes().items.map((note) => noteFigure(note));
  const aside = h("aside.panel.stack", sheet, notes, more);
  return online ? h(".game", viewer.element(), aside) : aside;
}
