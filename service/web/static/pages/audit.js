// Auditing what is brought from elsewhere, and a director's queue.

import { quotation } from "../audit/disputes.js";
import { drawFile } from "../audit/file.js";
import { getAll } from "../site/api.js";
import { h, redraw, redrawOnChange } from "../site/dom.js";
import { onDrop } from "../site/dropping.js";
import { playerLink } from "../site/names.js";
import { checkbox, heading, panel } from "../site/parts.js";
import { rulesets } from "../site/rulesets.js";
import { me } from "../site/session.js";
import { ago } from "../site/words.js";

const QUEUE_MS = 4000;

export async function draw() {
  const outcome = h(".stack");
  const publish = checkbox(
    "Let anyone see the replays",
    {},
    "Each board of a PBN or LIN file is stored as a game, which is otherwise yours alone.",
  );
  const take = (file) =>
    redraw(outcome, panel(h("bdi", file.name), drawFile(file, publish.control.checked)));
  onDrop(take);
  return [
    heading(
      "Audit",
      "Find the revokes in a file of hands, or check that a game's record is as it was played.",
      h("a.button", { href: "/hand" }, "Enter a hand from a real table"),
    ),
    h(".stack", me() && (await liveQueue()), dropZone(take), publish, outcome),
  ];
}

function dropZone(take) {
  const onchange = () => {
    if (input.files.length) take(input.files[0]);
    input.value = "";
  };
  const input = h("input.unseen", { type: "file", onchange });
  return h(
    "label.drop",
    input,
    h("b", "Drop a PBN or LIN file here, or choose one"),
    h("span.quiet", "A saved record (JSON) is checked in your browser, and is sent nowhere."),
  );
}

async function liveQueue() {
  const element = h("div");
  const update = redrawOnChange(element);
  const known = await rulesets();
  async function look() {
    const waiting = await getAll("/v1/disputes").catch((problem) => {
      if (problem.passing) return null;
      if (problem.code === "forbidden" || problem.code === "unauthenticated") return false;
      throw problem;
    });
    if (waiting) update(waiting, () => queue(waiting, known));
    if (waiting !== false) setTimeout(look, QUEUE_MS);
  }
  await look();
  return element;
}

function queue(waiting, known) {
  const entry = (dispute) =>
    h(
      "li",
      h("p", playerLink(dispute), ` in ${known.get(dispute.ruleset).name}, ${ago(dispute.at)}`),
      quotation(dispute.statement, dispute.statement_state),
      h(
        "a.button.small",
        { href: `/games/${dispute.game}?at=${dispute.event}&tab=audit` },
        "Open at the disputed moment",
      ),
    );
  return (
    waiting.length > 0 && panel("Disputes waiting for you", h("ul.entries", waiting.map(entry)))
  );
}
