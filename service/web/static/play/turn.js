// A seated player's controls. They are made from `legal` and `may` alone.

import { Problem } from "../site/api.js";
import { h, listed, redraw } from "../site/dom.js";
import { ask } from "../site/forms.js";
import { t } from "../site/language.js";
import { nameAt } from "../site/names.js";
import { field, select } from "../site/parts.js";
import { countdown } from "./clock.js";
import { WEIGHTY, choiceOf, isSame } from "./labels.js";

const ENDS = ["resign", "abort"];
const SLOW_MS = 600;
const MOST_WITH_HELP = 7;

/** An action that is nothing but a card is made by clicking that card. */
const isCardAlone = (action) => action.card && Object.keys(action).length === 2;

export class Turn {
  element = h(".turn");
  #viewer;
  #picked = new Set();
  #pickedFor = null;
  #sending = false;
  #slow = false;
  #hinted = false;
  #shownFor = null;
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
    if (this.#pickedFor !== view.decision) {
      this.#picked.clear();
      this.#hinted = false;
    }
    this.#pickedFor = view.decision;
    return view.you === null || ownSeats.includes(view.you) ? view : null;
  }

  #cardControl(card) {
    const view = this.#view;
    if (!view) return {};
    const control = (onclick, more) => ({ "data-key": card, onclick, onkeydown: roam, ...more });
    const isThis = (action) => isCardAlone(action) && action.card === card;
    const legal = view.legal.find(isThis);
    if (legal) {
      const hinted = this.#hinted && isSame(legal, view.prompt.hint);
      return control(() => this.#send(legal, view), {
        title: choiceOf(legal, view).help,
        ".hinted": hinted,
      });
    }
    if (view.legal.some((action) => action.cards?.includes(card))) {
      const pressed = { "aria-pressed": this.#picked.has(card), ".legal": true };
      return control(() => this.#pick(card), pressed);
    }
    const besides = view.may.find(isThis);
    if (!besides) return {};
    if (besides.type !== "play")
      return control(() => this.#send(besides, view), { note: choiceOf(besides, view).label });
    return control(() => this.#breakRule(besides, view), { note: t("against the rules") });
  }

  #pick(card) {
    if (!this.#picked.delete(card)) this.#picked.add(card);
    this.#viewer.refresh();
  }

  async #breakRule(action, view) {
    const { label, help } = choiceOf(action, view);
    if (await ask(t("Play against the rules?"), h("p", help), label))
      await this.#send(action, view);
  }

  async #send(action, view) {
    const { log, playhead } = this.#viewer;
    // Resigning means the same whatever has happened since. Anything else was meant for that moment.
    const decision = ENDS.includes(action.type) ? undefined : view.decision;
    this.#byKeyboard = document.activeElement.matches(":focus-visible");
    this.#sending = true;
    this.#viewer.refresh();
    playhead.goTo(playhead.end);
    playhead.hurry();
    const slow = setTimeout(() => {
      this.#slow = true;
      this.#draw();
    }, SLOW_MS);
    try {
      await log.post("/actions", { action, decision, seat: view.you ?? undefined });
    } finally {
      clearTimeout(slow);
      this.#sending = this.#slow = false;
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
      away && h("button.primary", { onclick }, t("Back to the live game")),
      this.#slow && h("p.question", { role: "status" }, t("Sending your move…")),
      view
        ? [this.#question(view), this.#choices(view), this.#besides(view)]
        : watching && [
            waitingFor(playhead.view),
            log.head.legal.length > 0 &&
              h(
                ".besides",
                h("button.small", { "data-key": "skip", onclick }, t("Skip to my turn")),
              ),
          ],
    );
    if (view?.legal.length && this.#shownFor !== view.decision) {
      this.#shownFor = view.decision;
      requestAnimationFrame(() => this.#bringIntoSight());
    }
    if (view?.legal.length && this.#byKeyboard && document.activeElement === document.body) {
      document.querySelector("button.card.legal, .choices button")?.focus({ preventScroll: true });
    }
  }

  #bringIntoSight() {
    const last = this.element.querySelector(".choices:not(:empty)") ?? this.element.firstChild;
    if (last?.getBoundingClientRect().bottom > innerHeight) last.scrollIntoView({ block: "end" });
  }

  #question(view) {
    const clock = view.deadline && countdown(view);
    const { text, goal, hint } = view.prompt;
    if (view.legal.length) {
      const advice = this.#hinted && choiceOf(hint, view);
      const more = advice
        ? [h("b", t("Hint: {choice}.", { choice: advice.label })), " ", advice.help]
        : goal;
      return h(
        "p.question",
        { role: "alert" },
        h("b", t("Your turn.")),
        " ",
        text,
        clock,
        more && h("small", more),
      );
    }
    const signal = view.may.some((action) => action.type === "signal");
    const more = signal ? t("You may point at one of your partner's cards.") : goal;
    return waitingFor(view, clock, more && h("small", more));
  }

  /** Of the actions that take any set of cards, only the one for the cards picked is shown. */
  #choices(view) {
    const isPicked = ({ cards }) =>
      cards.length === this.#picked.size && cards.every((card) => this.#picked.has(card));
    const shown = view.legal.filter((one) => (one.cards ? isPicked(one) : !isCardAlone(one)));
    const roomy = shown.length <= MOST_WITH_HELP;
    const button = (action, n) => {
      const { label, help } = choiceOf(action, view);
      const attributes = {
        "data-key": `choice-${n}`,
        title: roomy ? null : help,
        ".hinted": this.#hinted && isSame(action, view.prompt.hint),
        onclick: () => this.#choose([action], view),
      };
      return h("button", attributes, h("span", label), " ", roomy && h("small", help));
    };
    const tooMany = view.legal.some((one) => one.cards) && !shown.some((one) => one.cards);
    const mayPick = this.#picked.size === 0 && view.legal.some((one) => one.cards?.length);
    return h(
      ".choices",
      { ".roomy": roomy },
      mayPick && h("small", t("Tap cards in your hand to pick them.")),
      !roomy && h("small", choiceOf(shown[1], view).help),
      tooMany && h("button", { disabled: true }, t("Pick fewer cards")),
      shown.map(button),
    );
  }

  #besides(view) {
    const offered = view.may.filter((one) => !isCardAlone(one) && one.type !== "come_back");
    const button = (type) => {
      const actions = offered.filter((action) => action.type === type);
      const { label, help } = choiceOf(actions[0], view);
      const onclick = () => this.#choose(actions, view);
      return h(
        "button.small",
        { "data-key": type, title: WEIGHTY[type] ? null : help, onclick },
        WEIGHTY[type] ?? label,
      );
    };
    const onclick = () => this.#hint(view.prompt.hint);
    return h(
      ".besides",
      view.prompt.hint && h("button.small", { "data-key": "hint", onclick }, t("Hint")),
      [...new Set(offered.map((action) => action.type))].map(button),
    );
  }

  #hint({ cards }) {
    this.#hinted = true;
    this.#picked = new Set(cards);
    this.#viewer.refresh();
  }

  #choose(actions, view) {
    const asks = actions[0].type in WEIGHTY || actions.length > 1;
    return asks ? this.#consider(actions, view) : this.#send(actions[0], view);
  }

  /** The dialog stays open until the action is made, and the others may move meanwhile. */
  #consider(actions, view) {
    const [{ type }] = actions;
    const choices = actions.map((action) => choiceOf(action, view));
    const title = WEIGHTY[type] ?? choices[0].label;
    const labels = choices.map(({ label }, n) => [n, label]);
    const help = h("p");
    const onchange = () => redraw(help, choices[which.value]?.help);
    const which =
      type === "claim_revoke"
        ? select({ onchange, required: true }, [["", t("Choose…")], ...labels], "")
        : select({ onchange }, labels, labels.length - 1);
    onchange();
    let seen = view;
    const submit = async () => {
      const action = actions[which.value];
      const before = seen;
      seen = await this.#latest(view.you);
      if (
        !meansTheSame(action, before, seen) ||
        (seen.deal?.number !== view.deal?.number && !ENDS.includes(type))
      ) {
        const detail = t("The table has moved on. Look again, and then choose.");
        throw new Problem(409, { code: "stale_decision", detail });
      }
      await this.#send(action, seen);
    };
    return ask(title, [WEIGHTY[type] && field(t("Which"), which), help], title, submit);
  }

  async #latest(seat) {
    const { log } = this.#viewer;
    await log.refresh();
    return log.head.you === seat || seat === null ? log.head : log.viewAt(log.head.seq, seat);
  }
}

/** A claim is of the tricks that are left, so it means something else once one is complete. */
function meansTheSame(action, before, now) {
  const recounted =
    action.type === "claim" && before.deal.history.length !== now.deal.history.length;
  return !recounted && [...now.legal, ...now.may].some((one) => isSame(one, action));
}

function waitingFor(view, ...more) {
  const names = listed(view.to_act.map((seat) => nameAt(view, seat)));
  return names.length > 0 && h("p.question.quiet", t("Waiting for {names}.", { names }), more);
}

/** The arrow keys move among the cards that can be chosen. */
function roam(event) {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const cards = [...event.target.parentElement.querySelectorAll("button.card")];
  cards.at((cards.indexOf(event.target) + step) % cards.length).focus();
}
