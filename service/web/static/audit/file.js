// A file that is brought from elsewhere: a PBN or LIN file to audit, or a record to verify.

import { checkRecord, isRecord } from "../proof/record.js";
import { Problem, getAll, post } from "../site/api.js";
import { h, redraw } from "../site/dom.js";
import { requireAccount } from "../site/joining.js";
import { prose } from "../site/parts.js";
import { drawReport } from "./report.js";
import { drawVerdict } from "./verdict.js";

const LARGEST_FILE = 20 * 2 ** 20;

/** An element that shows progress, and then what was found. */
export function drawFile(file, isPublic = false) {
  const element = h(".stack", { "aria-live": "polite" }, h("p.quiet", "Reading…"), h("progress"));
  examine(file, isPublic).then(
    (outcome) => redraw(element, outcome),
    (problem) => {
      if (!(problem instanceof Problem)) throw problem;
      redraw(element, h("p.refusal", prose(problem.message)));
    },
  );
  return element;
}

async function examine(file, isPublic) {
  if (file.size > LARGEST_FILE)
    return h("p.refusal", "That file is over 20 MB. Split it, and try each part.");
  // A PBN file may open with a brace too, but with a comment in it, not a quoted key.
  if (/^\s*\{\s*"/.test(await file.slice(0, 200).text())) return examineRecord(await file.text());
  if (!(await requireAccount()))
    return h("p.quiet", "Auditing a PBN or LIN file needs an account.");
  return drawReport(
    await post("/v1/imports", file, { visibility: isPublic ? "public" : "private" }),
  );
}

async function examineRecord(text) {
  let record;
  try {
    record = JSON.parse(text);
  } catch (error) {
    return h("p.refusal", `That is not sound JSON: ${error.message}`);
  }
  if (!isRecord(record))
    return h("p.refusal", "That is not a game's record. Save one from a game's Audit tab.");
  return drawVerdict(
    await checkRecord(record, await getAll("/v1/keys")),
    "Verified in your browser",
  );
}
