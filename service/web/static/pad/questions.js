// What the pad asks about one deal. Each answer goes straight into the slip.

import { h } from "../site/dom.js";
import { t } from "../site/language.js";
import { nameAt, plainNameAt, sideName, sidesOf } from "../site/names.js";
import { field, select } from "../site/parts.js";
import { capital, ordinal, phrase } from "../site/words.js";

/** `pad` has the `view`, the `pack`, the `slip` so far, and the entry's `edit` and `note`. */
export function contractQuestions(pad, restart) {
  const { view, slip } = pad;
  const all = view.pad.forms.map((form) => form.contract).filter(Boolean);
  if (all.length === 0) return null;
  const left = slip.deal === view.pad.deal ? view.pad.contracts : all;
  const first = "kingdoms" in view.options ? t("Who is the first king?") : t("Who chooses first?");
  return [
    slip.deal === 1 && whoIs(pad, first, slip.declarer, (declarer) => pad.edit({ declarer })),
    choice(
      t("Contract"),
      left.map((name) => [
        view.prompt?.contracts[name] ?? phrase(name),
        name === slip.contract,
        () => restart(name),
      ]),
    ),
  ];
}

export function factQuestions(pad, form) {
  const alone = pad.view.seats.map((_, seat) => [seat]);
  const sides = form.taken.length + form.counted.length ? alone : sidesOf(pad.view.seats);
  return [
    form.bids && numbers(pad, t("Bids"), "bids", alone, form.tricks, false),
    form.tricks > 0 && numbers(pad, t("Tricks taken"), "tricks", sides, form.tricks),
    form.counts > 0 && numbers(pad, countedName(form, pad.pack), "counts", alone, form.counts),
    form.taken.map((card) => taker(pad, card)),
    form.doubled.length > 0 && doubles(pad, form.doubled),
    form.out && goingOut(pad),
  ];
}

/** What is still to be answered, in words, or null. */
export function unanswered({ view, slip, pack }, form, kind) {
  const lacks = (name) => !slip[name] || slip[name].includes(null);
  if (kind === "scores") return lacks("scores") ? t("Give every total.") : null;
  const hasContracts = view.pad.forms.some(({ contract }) => contract);
  if (hasContracts && slip.deal === 1 && slip.declarer === undefined)
    return t("Say who was first.");
  if (hasContracts && !slip.contract) return t("Choose the contract.");
  if (kind === "points") return lacks("points") ? t("Give everybody's points.") : null;
  const card = form.taken.find((one) => slip.taken?.[one] === undefined);
  if (card) return t("Say who took the {card}.", { card: pack.name(card) });
  if (form.out && (slip.out?.length ?? 0) < view.seats.length - 1) return t("Say who went out.");
  const open = ["bids", "tricks", "counts"].some((name) => form[name] && lacks(name));
  return open ? t("Give a number for everybody.") : null;
}

export function pointsQuestion({ view, slip, note }, name) {
  let points = slip[name] ?? view.seats.map(() => null);
  function side(seats) {
    const oninput = ({ target }) => {
      const given = target.value === "" ? null : Math.round(target.valueAsNumber);
      points = points.map((old, seat) => (seats.includes(seat) ? given : old));
      note({ [name]: points });
    };
    const key = `${name} ${seats}`;
    const input = h("input", { type: "number", value: points[seats[0]], "data-key": key, oninput });
    return field(sideName(view, seats), input);
  }
  return group(name === "scores" ? t("Final totals") : t("Points"), sidesOf(view.seats).map(side));
}

export function countedName({ counted, counts }, pack) {
  if (counted.length === 0) return t("The last {counts} tricks", { counts });
  if (new Set(counted.map(([, suit]) => suit)).size > 1) return t("Kings and jacks taken");
  return capital(t("{suit} taken", { suit: pack.suitName(counted[0][1]) }));
}

const group = (title, ...body) => h("fieldset.asked", h("legend", title), h(".answers", body));

/** `answers` are `[label, chosen, onclick]`. */
function choice(title, answers) {
  const button = ([label, chosen, onclick], place) =>
    h(
      "button",
      { type: "button", "aria-pressed": chosen, "data-key": title + place, onclick },
      label,
    );
  return group(title, answers.map(button));
}

function whoIs({ view }, title, chosen, choose) {
  return choice(
    title,
    view.seats.map((_, seat) => [nameAt(view, seat), seat === chosen, () => choose(seat)]),
  );
}

function taker(pad, card) {
  const { slip, pack, edit } = pad;
  const choose = (seat) => edit({ taken: { ...slip.taken, [card]: seat } });
  return whoIs(
    pad,
    t("Who took the {card}?", { card: pack.name(card) }),
    slip.taken?.[card],
    choose,
  );
}

/** A side's number goes to its first seat. What the others leave is filled in. */
function numbers({ view, slip, edit }, title, name, sides, total, addsUp = true) {
  const unknown = view.seats.map((_, seat) => (sides.some(([one]) => one === seat) ? null : 0));
  const given = slip[name] ?? unknown;
  const choices = [["", "–"], ...Array.from({ length: total + 1 }, (_, n) => [n, n])];
  function side(seats) {
    function onchange({ target }) {
      const all = given.map((old, seat) => (seats.includes(seat) ? 0 : old));
      all[seats[0]] = target.value === "" ? null : Number(target.value);
      const rest = total - all.reduce((sum, one) => sum + one, 0);
      const open = all.filter((one) => one === null).length;
      const follows = addsUp && target.value !== "" && (rest === 0 || (open === 1 && rest > 0));
      edit({ [name]: follows ? all.map((one) => one ?? rest) : all });
    }
    const chosen = given[seats[0]] === null ? "" : seats.reduce((sum, n) => sum + given[n], 0);
    const control = select({ "data-key": `${name} ${seats}`, onchange }, choices, chosen);
    return field(sideName(view, seats), control);
  }
  return group(addsUp ? t("{title} ({total} in all)", { title, total }) : title, sides.map(side));
}

function doubles(pad, cards) {
  const { view, slip, pack, edit } = pad;
  const doubled = slip.doubled ?? [];
  const others = (card) => doubled.filter((one) => one.card !== card);
  const people = [
    ["", t("Nobody")],
    ...view.seats.map((_, seat) => [seat, plainNameAt(view, seat)]),
  ];
  function doubler(card) {
    const onchange = ({ target: { value } }) =>
      edit({ doubled: [...others(card), ...(value ? [{ seat: Number(value), card }] : [])] });
    const chosen = doubled.find((one) => one.card === card)?.seat ?? "";
    return field(pack.mention(card), select({ "data-key": card, onchange }, people, chosen));
  }
  const leader = (one) =>
    whoIs(
      pad,
      t("Who led the trick with the {card}?", { card: pack.name(one.card) }),
      one.leader,
      (seat) => edit({ doubled: [...others(one.card), { ...one, leader: seat }] }),
    );
  const ownTaken = doubled.filter(({ card, seat }) => slip.taken?.[card] === seat);
  return [
    group(t("Doubled by"), cards.map(doubler)),
    view.options.self_capture === "leader" && ownTaken.map(leader),
  ];
}

function goingOut({ view, slip, edit }) {
  const out = slip.out ?? [];
  function answer(_, seat) {
    const place = out.indexOf(seat);
    const label = [place >= 0 && h("b", ordinal(place + 1), " "), nameAt(view, seat)];
    return [
      label,
      place >= 0,
      () => edit({ out: place < 0 ? [...out, seat] : out.slice(0, place) }),
    ];
  }
  return choice(t("Tap the players in the order that they went out"), view.seats.map(answer));
}
