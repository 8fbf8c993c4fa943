// A director's ruling, as a dialog.

import { Problem, post } from "../site/api.js";
import { h, listed, redraw } from "../site/dom.js";
import { ask } from "../site/forms.js";
import { t } from "../site/language.js";
import { sideName, sidesOf } from "../site/names.js";
import { field, prose, select } from "../site/parts.js";
import { isVoid } from "../site/result.js";
import { figure, ordinal } from "../site/words.js";
import { drawWarning } from "../tournament/draw.js";
import { remediesFor } from "./remedies.js";
import { textField } from "./text-field.js";

/** `dispute` is the seq of the one that it closes, and `earlier` the ruling under appeal. */
export function askRuling({ log, playhead }, { dispute, earlier }) {
  const remedies = remediesFor(log, playhead.view.deal?.number);
  const verdicts = verdictsOn(dispute, earlier);
  const details = h(".stack");
  const showDetails = () => redraw(details, remedies[remedy.value].fields?.());
  const choices = Object.entries(remedies).map(([type, { label }]) => [type, label]);
  const remedy = select({ onchange: showDetails }, choices);
  const remedyFields = h("fieldset.stack", field(t("Remedy"), remedy), details);
  const takesRemedy = () => verdicts[verdict.value].remedy;
  const onchange = () => (remedyFields.hidden = remedyFields.disabled = !takesRemedy());
  const verdict = select(
    { onchange },
    Object.keys(verdicts).map((label) => [label, label]),
  );
  onchange();
  const reason = textField(
    t("Reason"),
    t("Anyone who can see this game can read it, even if the dispute is private."),
  );
  const effect = h(".stack.effect", { "aria-live": "polite" });

  function ruling() {
    const type = takesRemedy() && remedy.value;
    const data = new FormData(verdict.form);
    return {
      ...verdicts[verdict.value].sends,
      dispute,
      remedy: type ? { type, ...remedies[type].read?.(data) } : undefined,
    };
  }

  let previewed;
  async function preview() {
    const asked = JSON.stringify(ruling());
    const body = { ...ruling(), reason: "-" };
    const found = await post(`${log.path}/rulings`, body, { preview: true });
    if (asked !== JSON.stringify(ruling())) return found;
    previewed = asked;
    redraw(effect, drawEffect(found, log.head));
    return found;
  }

  function refresh() {
    redraw(effect);
    if (!remedyFields.disabled && remedyFields.querySelector(":invalid")) return;
    preview().catch((problem) => {
      if (!(problem instanceof Problem)) throw problem;
      redraw(effect, h("p.refusal", prose(problem.message)));
    });
  }

  async function rule() {
    const wasSeen = previewed === JSON.stringify(ruling());
    const found = !wasSeen && (await preview());
    if (found && (found.warnings.length || found.draw)) {
      throw new Problem(422, {
        detail: t("Read the warning above. To go ahead, press Rule again."),
      });
    }
    return log.post("/rulings", { ...ruling(), reason: reason.control.value });
  }

  const choice = h(
    ".stack",
    { oninput: () => setTimeout(refresh) },
    field(t("Verdict"), verdict),
    remedyFields,
  );
  return ask(
    earlier ? t("Hear the appeal") : t("Make a ruling"),
    [choice, effect, reason],
    t("Rule"),
    rule,
  );
}

function verdictsOn(dispute, earlier) {
  if (!earlier) {
    return {
      [t("Upheld")]: { sends: { verdict: "upheld" }, remedy: true },
      [t("Dismissed")]: { sends: { verdict: "dismissed" } },
    };
  }
  const supersedes = earlier.seq;
  // With no appeal to uphold, the verdict is on the first dispute again, and goes the other way.
  const reversed = dispute || earlier.verdict === "dismissed" ? "upheld" : "dismissed";
  return {
    ...(dispute && { [t("The ruling stands")]: { sends: { verdict: "dismissed" } } }),
    [t("Overturn it")]: { sends: { verdict: reversed, supersedes } },
    [t("Replace it")]: { sends: { verdict: "upheld", supersedes }, remedy: true },
  };
}

function drawEffect({ warnings, scores, official_result: result, ending, standings, draw }, head) {
  const side = (seats) => [
    sideName(head, seats),
    " ",
    h("b", figure(scores[seats[0]])),
    result && ` (${ordinal(result.places[seats[0]])})`,
  ];
  const move = ({ name, rank, points, new_rank: newRank, new_points: newPoints }) =>
    h(
      "li",
      t("{name}: {rank} with {points} becomes {newRank} with {newPoints}", {
        name: h("bdi", name),
        rank: ordinal(rank),
        points,
        newRank: ordinal(newRank),
        newPoints,
      }),
    );
  const all = { scores: listed(sidesOf(head.seats).map(side)) };
  return [
    warnings.map((words) => h("p.refusal", { dir: "auto" }, words)),
    draw && h("p.refusal", drawWarning(draw)),
    h(
      "p",
      isVoid({ ending })
        ? t("The game would be void.")
        : result
          ? t("The result would be {scores}.", all)
          : t("The scores would be {scores}.", all),
    ),
    standings.length > 0 &&
      h("ul", { "aria-label": t("Changes in the standings") }, standings.map(move)),
  ];
}
