// A file may be dropped anywhere on a page, so that a near miss does not open it in the browser.

import { h } from "./dom.js";
import { ask } from "./forms.js";
import { t } from "./language.js";

let take = async (files) => {
  const { drawFiles } = await import("../audit/file.js");
  ask(t("Audit"), h(".report.stack", drawFiles(files)));
};

/** For a page that has a place of its own for the report. */
export function onDrop(taker) {
  take = taker;
}

export function acceptDrops() {
  for (const type of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(type, (event) => {
      const { types, files } = event.dataTransfer;
      if (!types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop" && files.length) take([...files]);
    });
  }
}
