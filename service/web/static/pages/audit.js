// Auditing what is brought from elsewhere, and a director's queue.

import { quotation } from "../audit/disputes.js";
import { drawReport } from "../audit/report.js";
import { drawVerdict } from "../audit/verdict.js";
import { checkRecord, isRecord } from "../proof/record.js";
import { Problem, getAll, post } from "../site/api.js";
import { h, redraw } from "../site/dom.js";
import { requireAccount } from "../site/joining.js";
import { playerLink } from "../site/names.js";
import { checkbox, heading, panel, prose } from "../site/parts.js";
import { rulesets } from "../site/rulesets.js";
import { me } from "../site/session.js";
import { ago } from "../site/words.js";

const LARGEST_FILE = 20 * 2 ** 20;

export async function draw() {
  const outcome = h("div", { "aria-live": "polite" });
  const publish = checkbox("Let anyone see the replays", {}, "Each board of a PBN or LIN file is stored as a game. Otherwise they are yours alone.");
  let latest;

  async function take(file) {
    if (!file) return;
    latest = file;
    const show = (...body) => file === latest && redraw(outcome, panel(h("bdi", file.name), body));
    show(h("p.quiet", "Reading…"), h("progress"));
    try {
      show(await examine(file, publish.control.checked));
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      show(h("p.refusal", prose(problem.message)));
    }
  }

  return [
    heading("Audit", "Find the revokes in a file of hands, or check that a game's record is as it was played."),
    h(".stack", me() && (await queue()), dropZone(take), publish, outcome),
  ];
}

/** The whole page takes a drop, so that a near miss does not open the file in the browser. */
function dropZone(take) {
  const onchange = () => {
    take(input.files[0]);
    input.value = "";
  };
  const input = h("input.unseen", { type: "file", onchange });
  const zone = h(
    "label.drop",
    input,
    h("b", "Drop a PBN or LIN file here, or choose one"),
    h("span.quiet", "A saved record (JSON) is checked in your browser, and is sent nowhere."),
  );
  for (const type of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(type, (event) => {
      event.preventDefault();
      zone.classList.toggle("ready", type === "dragover");
      if (type === "drop") take(event.dataTransfer.files[0]);
    });
  }
  return zone;
}

async function examine(file, isPublic) {
  if (file.size > LARGEST_FILE) return h("p.refusal", "That file is over 20 MB. Split it, and try each part.");
  // A PBN file may open with a brace too, but with a comment in it, not a quoted key.
  if (/^\s*\{\s*"/.test(await file.slice(0, 200).text())) return examineRecord(await file.text());
  if (!(await requireAccount())) return h("p.quiet", "Auditing a PBN or LIN file needs an account.");
  return drawReport(await post("/v1/imports", file, { visibility: isPublic ? "public" : "private" }));
}

async function examineRecord(text) {
  let record;
  try {
    record = JSON.parse(text);
  } catch (error) {
    return h("p.refusal", `That is not sound JSON: ${error.message}`);
  }
  if (!isRecord(record)) return h("p.refusal", "That is not a game's record. Save one from a game's Audit tab.");
  return drawVerdict(await checkRecord(record, await getAll("/v1/keys")), "Verified in your browser");
}

async function queue() {
  const waiting = await getAll("/v1/disputes").catch((problem) => {
    if (problem.code === "forbidden" || problem.code === "unauthenticated") return [];
    throw problem;
  });
  const known = await rulesets();
  const entry = (dispute) =>
    h(
      "li",
      h("p", playerLink(dispute), ` in ${known.get(dispute.ruleset).name}, ${ago(dispute.at)}`),
      quotation(dispute.statement, dispute.statement_state),
      h("a.button.small", { href: `/games/${dispute.game}?at=${dispute.event}&tab=audit` }, "Open at the disputed moment"),
    );
  return waiting.length > 0 && panel("Disputes waiting for you", h("ul.entries", waiting.map(entry)));
}
