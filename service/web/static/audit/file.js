// A file that is brought from elsewhere: hands to audit, or a record, an export or a receipt.

import { Problem, post } from "../site/api.js";
import { h, redraw } from "../site/dom.js";
import { requireAccount } from "../site/joining.js";
import { t } from "../site/language.js";
import { panel, prose } from "../site/parts.js";
import { drawDocument, readDocuments } from "../replay/dropped.js";
import { importReaders } from "./readers.js";
import { drawReport } from "./report.js";

const LARGEST_FILE = 20 * 2 ** 20;
const LARGEST_EXPORT = 400 * 2 ** 20;
const MOST_FILES = 100;

/** A panel for each file. They are examined in turn, as the server takes only a few at once. */
export function drawFiles(files, isPublic = false) {
  if (files.length > MOST_FILES) return refusal(t("Drop at most 100 files at a time."));
  const read = files.map((file) => readIfJson(file).catch(asProblem));
  let before = Promise.resolve();
  return files.map((file, n) => {
    const element = h(
      ".stack",
      { "aria-live": "polite" },
      h("p.quiet", t("Reading…")),
      h("progress"),
    );
    const examine = async () => {
      const all = await Promise.all(read);
      if (all[n] instanceof Problem) throw all[n];
      return all[n] ? drawDocument(all[n], all) : audit(file, isPublic);
    };
    before = before
      .then(examine)
      .catch((problem) => refusal(asProblem(problem).message))
      .then((outcome) => redraw(element, outcome));
    return panel(h("bdi", file.name), element);
  });
}

const refusal = (words) => h("p.refusal", prose(words));

function asProblem(error) {
  if (error instanceof Problem) return error;
  if (!(error instanceof DOMException)) throw error;
  return new Problem(0, { detail: t("That cannot be read. If it is a folder, drop its files.") });
}

async function readIfJson(file) {
  const start = await file.slice(0, 2000).arrayBuffer();
  const mark = new Uint8Array(start).slice(0, 2).join();
  const decoder = new TextDecoder({ "255,254": "utf-16le", "254,255": "utf-16be" }[mark]);
  const opening = decoder.decode(start);
  if (/^\s*<.*id="triomphe-case"/s.test(opening)) {
    throw new Problem(0, {
      detail: t("That is a case file. Open it in a browser, or check it with `triomphe verify`."),
    });
  }
  // A PBN file may open with a brace too, but with a comment in it, not a quoted key.
  if (!/^\s*\{\s*"/.test(opening)) return null;
  if (file.size > LARGEST_EXPORT) {
    throw new Problem(0, {
      detail: t("That file is over 400 MB. Open it with `triomphe publish`."),
    });
  }
  return readDocuments(decoder.decode(await file.arrayBuffer()));
}

async function audit(file, isPublic) {
  if (file.size > LARGEST_FILE) {
    return refusal(t("That file is over 20 MB. Split it, and try each part."));
  }
  if (!(await requireAccount())) {
    return h("p.quiet", t("Auditing a PBN or LIN file needs an account."));
  }
  const query = { visibility: isPublic ? "public" : "private", filename: file.name.slice(0, 255) };
  const report = await post("/v1/imports", file, query);
  dispatchEvent(new Event("imported"));
  return [importReaders(isPublic), drawReport(report)];
}
