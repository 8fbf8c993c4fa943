// A seated player's controls. They are made from `legal` and `may` alone.

import { h, listed, redraw } from "../site/dom.js";
import { ask } from "../site/forms.js";
import { nameAt } from "../site/names.js";
import { field, select } from "../site/parts.js";
import { duration } from "../site/words.js";
import { WEIGHTY, labelOf, questionOf } from "./labels.js";

/** An action that is nothing but a card is made by clicking that card. */
const isCardAlone = (action) => action.card && Object.keys(action).length === 2;

export class Turn {
  element = h(".turn");
  #viewer;
  #picked = new Set();
  #pickedFor = null;
  #sending = false;
  #byKeyboard = false;

  constructor(viewer) {
    this.#viewer = viewer;
    viewer.controls.cardControl = (card) => this.#cardControl(card);
    viewer.onChange(() => this.#draw());
  }

  /** The view to act from, if the table shows the present from one of the player's seats. */
  get #view() {
    const { playhead, ownSeats, log } = this.#viewer;
    const { view } = playhead;
    if (log.ended || !playhead.current || this.#sending) return null;
    if (this.#pickedFor !== view.decision) this.#picked.clear();
    this.#pickedFor = view.decision;
    return view.you === null || ownSeats.includes(view.you) ? view : null;
  }

  #cardControl(card) {
    const view = this.#view;
    if (!view) return {};
    const control = (onclick, more) => ({ "data-key": card, onclick, onkeydown: roam, ...more });
    const isThis = (action) => isCardAlone(action) && action.card === card;
    const legal = view.legal.find(isThis);
    if (legal) return control(() => this.#send(legal, view));
    if (view.legal.some((action) => action.cards?.includes(card))) {
      const pressed = { "aria-pressed": this.#picked.has(card), ".legal": true };
      return control(() => this.#pick(card), pressed);
    }
    const besides = view.may.find(isThis);
    if (!besides) return {};
    if (besides.type !== "play")
      return control(() => this.#send(besides, view), { note: besides.type });
    return control(() => this.#breakRule(besides, view), { note: "against the rules" });
  }

  #pick(card) {
    if (!this.#picked.delete(card)) this.#picked.add(card);
    this.#viewer.refresh();
  }

  async #breakRule(action, view) {
    const fault = view.to_act.includes(view.you) ? "a revoke" : "a lead out of turn";
    const body = h("p", `That would be ${fault}. This table allows it, and the others may object.`);
    if (await ask("Play against the rules?", body, labelOf(action, this.#viewer.scene))) {
      await this.#send(action, view);
    }
  }

  async #send(action, view) {
    const { log, playhead } = this.#viewer;
    // Resigning means the same whatever has happened since. Anything else was meant for that moment.
    const decision = ["resign", "abort"].includes(action.type) ? undefined : view.decision;
    this.#byKeyboard = document.activeElement.matches(":focus-visible");
    this.#sending = true;
    this.#viewer.refresh();
    playhead.goTo(playhead.end);
    playhead.hurry();
    try {
      await log.post("/actions", { action, decision, seat: view.you ?? undefined });
    } finally {
      this.#sending = false;
      this.#viewer.refresh();
    }
  }

  #draw() {
    const { playhead, log, ownSeats } = this.#viewer;
    const view = this.#view;
    const away = !log.ended && !playhead.following && !playhead.current;
    const seated = ownSeats.length > 0 && log.head.status === "playing";
    const watching = seated && playhead.following && !this.#sending;
    const onclick = () => playhead.goTo(playhead.end);
    this.element.classList.toggle("seated", seated);
    redraw(
      this.element,
      away && h("button.primary", { onclick }, "Back to the live game"),
      view
        ? [this.#question(view), this.#choices(view), this.#besides(view)]
        : watching && waitingFor(playhead.view),
    );
    if (view?.legal.length && this.#byKeyboard && document.activeElement === document.body) {
      document.querySelector("button.card.legal, .choices button")?.focus({ preventScroll: true });
    }
  }

  #question(view) {
    const clock = view.deadline && countdown(view.deadline);
    if (view.legal.length) {
      return h("p.question", { role: "alert" }, h("b", "Your turn. "), questionOf(view), clock);
    }
    const signal = view.may.some((action) => action.type === "signal");
    const hint = signal && " You may point at one of your partner's cards.";
    return waitingFor(view, hint, clock);
  }

  /** Of the actions that take any set of cards, only the one for the cards picked is shown. */
  #choices(view) {
    const isPicked = ({ cards }) =>
      cards.length === this.#picked.size && cards.every((card) => this.#picked.has(card));
    const shown = view.legal.filter((one) => (one.cards ? isPicked(one) : !isCardAlone(one)));
    const button = (action, n) => {
      const onclick = () => this.#send(action, view);
      return h(
        "button",
        { "data-key": `choice-${n}`, onclick },
        labelOf(action, this.#viewer.scene),
      );
    };
    const tooMany = view.legal.some((one) => one.cards) && !shown.some((one) => one.cards);
    return h(
      ".choices",
      tooMany && h("button", { disabled: true }, "Pick fewer cards"),
      shown.map(button),
    );
  }

  #besides(view) {
    const offered = view.may.filter((action) => !isCardAlone(action));
    const button = (type) => {
      const actions = offered.filter((action) => action.type === type);
      const label = WEIGHTY[type]?.[0] ?? labelOf(actions[0], this.#viewer.scene);
      const asks = type in WEIGHTY || actions.length > 1;
      const onclick = () =>
        asks ? this.#consider(label, actions, view) : this.#send(actions[0], view);
      return h("button.small", { "data-key": type, onclick }, label);
    };
    return h(".besides", [...new Set(offered.map((action) => action.type))].map(button));
  }

  async #consider(title, actions, view) {
    const labels = actions.map((action, n) => [n, labelOf(action, this.#viewer.scene)]);
    const which = select({}, labels, actions.length - 1);
    const body = [
      h("p", WEIGHTY[actions[0].type]?.[1]),
      (actions.length > 1 || labels[0][1] !== title) && field("Which", which),
    ];
    if (await ask(title, body, title)) await this.#send(actions[which.selectedIndex], view);
  }
}

function waitingFor(view, ...more) {
  const names = listed(view.to_act.map((seat) => nameAt(view, seat)));
  return names.length > 0 && h("p.question.quiet", "Waiting for ", names, ".", more);
}

/** The arrow keys move among the cards that can be chosen. */
function roam(event) {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const cards = [...event.target.parentElement.querySelectorAll("button.card")];
  cards.at((cards.indexOf(event.target) + step) % cards.length).focus();
}

function countdown(deadline) {
  const element = h("span.clock", { role: "timer", "aria-live": "off" });
  function tick() {
    const left = Math.max(0, Math.ceil((Date.parse(deadline) - Date.now()) / 1000));
    element.textContent =
      left < 3600
        ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`
        : duration(1000 * left);
    element.classList.toggle("short", left <= 10);
    setTimeout(() => element.isConnected && tick(), 500);
  }
  tick();
  return element;
}
