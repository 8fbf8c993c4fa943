// Auditing what is brought from elsewhere, and a director's queue.

import { quotation } from "../audit/disputes.js";
import { drawFiles } from "../audit/file.js";
import { drawReport } from "../audit/report.js";
import { currentAccount, get, getAll, remove } from "../site/api.js";
import { h, redraw, redrawOnChange } from "../site/dom.js";
import { onDrop } from "../site/dropping.js";
import { ask } from "../site/forms.js";
import { t, tn } from "../site/language.js";
import { playerLink } from "../site/names.js";
import { checkbox, heading, paged, panel } from "../site/parts.js";
import { rulesets } from "../site/rulesets.js";
import { me } from "../site/session.js";
import { ago } from "../site/words.js";

const QUEUE_MS = 4000;

export async function draw(_, query) {
  if (query.has("import")) return drawImport(query.get("import"));
  const outcome = h(".stack");
  const publish = checkbox(
    t("Let anyone see the replays"),
    {},
    t(
      "Anyone will then see the cards, and the names of the event and its players. Otherwise only you and this site's admins can, until you share a link.",
    ),
  );
  const take = (files) => redraw(outcome, drawFiles(files, publish.control.checked));
  onDrop(take);
  return [
    heading(
      t("Audit"),
      t("Find the revokes in a file of hands, or check that a game's record is as it was played."),
      h("a.button", { href: "/hand" }, t("Enter a hand from a real table")),
    ),
    h(".stack", me() && (await liveQueue()), dropZone(take), publish, outcome, await myImports()),
  ];
}

function dropZone(take) {
  const onchange = () => {
    if (input.files.length) take([...input.files]);
    input.value = "";
  };
  const input = h("input.unseen", { type: "file", multiple: true, onchange });
  return h(
    "label.drop",
    input,
    h("b", t("Drop PBN or LIN files here, or choose some")),
    h(
      "span.quiet",
      t("A record, an export or a receipt from any server opens too, and is not stored."),
    ),
  );
}

async function myImports() {
  const element = h("div");
  const link = ({ id, filename, event, boards, created_at: at }) =>
    h(
      "li",
      h(
        "a",
        { href: `/audit?import=${id}` },
        h(
          "span",
          h("b", h("bdi", filename ?? event ?? t("Import"))),
          h("span.quiet.line", h("bdi", filename && event)),
        ),
        h("span.aside", tn("{n} board", "{n} boards", boards), h("small", ago(at))),
      ),
    );
  const list = (items) =>
    items.length > 0 && panel(t("Your imports"), h("ul.links", items.map(link)));
  async function show() {
    if (me() && (await currentAccount())) redraw(element, await paged("/v1/imports", {}, list));
  }
  addEventListener("imported", show);
  await show();
  return element;
}

async function drawImport(id) {
  const path = `/v1/imports/${encodeURIComponent(id)}`;
  const report = await get(path);
  const warning = t(
    "The report goes, with the names of the event and its players. The games stay.",
  );
  const erase = () =>
    ask(t("Erase this import?"), h("p", warning), t("Erase"), async () => {
      await remove(path);
      location.assign("/audit");
    });
  return [
    heading(
      report.boards.find(({ event }) => event)?.event ?? t("Import"),
      null,
      h("a.button", { href: "/audit" }, t("Your imports")),
      h("button", { onclick: erase }, t("Erase")),
    ),
    panel(null, h(".stack", drawReport(report))),
  ];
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
      h(
        "p",
        t("{name} in {game}, {when}", {
          name: playerLink(dispute),
          game: known.get(dispute.ruleset).name,
          when: ago(dispute.at),
        }),
      ),
      quotation(dispute.statement, dispute.statement_state),
      h(
        "a.button.small",
        { href: `/games/${dispute.game}?at=${dispute.event}&tab=audit` },
        t("Open at the disputed moment"),
      ),
    );
  return (
    waiting.length > 0 && panel(t("Disputes waiting for you"), h("ul.entries", waiting.map(entry)))
  );
}
