// Fetches what there is to check of a game, and checks it.

import { checkRecord, checkShown, checkSignature } from "../proof/record.js";
import { getAll } from "../site/api.js";
import { h } from "../site/dom.js";
import { save } from "../site/download.js";
import { t } from "../site/language.js";
import { drawVerdict } from "./verdict.js";

export async function drawProof({ log, playhead }) {
  const { id, released } = log.head;
  const shown = log.events;
  if (released) {
    const [record, keys] = await Promise.all([log.get("/record"), getAll("/v1/keys")]);
    const checks = [...(await checkRecord(record, keys)), checkShown(record.events, shown)];
    return [
      drawVerdict(checks, t("Verified in your browser"), (seq) => playhead.goTo(seq)),
      h(
        "p.quiet",
        saveLink(record, `${id}.json`, t("Save the record")),
        ". ",
        t("{command} also redoes its shuffles and rules.", {
          command: h("code", "triomphe verify"),
        }),
      ),
    ];
  }
  const [checkpoint, keys] = await Promise.all([log.get("/checkpoint"), getAll("/v1/keys")]);
  if (checkpoint.seq > log.head.seq) await log.refresh();
  const signed = { ...log.events[checkpoint.seq - 1], id };
  return [
    drawVerdict([await checkSignature(checkpoint, signed, keys)], t("Signed so far")),
    h(
      "p.quiet",
      t("The chain covers hidden cards, so it can be checked only once the game is released."),
      " ",
      t("{keep} to hold the server to this much.", {
        keep: saveLink(checkpoint, `${id}-receipt-${checkpoint.seq}.json`, t("Keep a receipt")),
      }),
    ),
  ];
}

/** Saves the very thing that was checked, and needs no token in an address. */
function saveLink(value, name, label) {
  const onclick = () => save(new Blob([JSON.stringify(value)], { type: "application/json" }), name);
  return h("button.link", { onclick }, label);
}
