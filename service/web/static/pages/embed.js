// The viewer alone, for a frame in another site. It has no account, and nothing in it acts.

import { queryOf, readAddress } from "../replay/address.js";
import { Viewer } from "../replay/viewer.js";
import { url } from "../site/api.js";
import { h, redraw } from "../site/dom.js";
import { t } from "../site/language.js";
import { setTitle } from "../site/parts.js";
import { drawSheet } from "../table/sheet.js";

export async function draw(id, query) {
  if (query.get("view") === "broadcast") {
    return (await import("../broadcast/page.js")).draw(id, query);
  }
  const viewer = await Viewer.open(id, readAddress(query));
  const { name } = viewer.ruleset;
  const link = h("a", { target: "_blank", rel: "noopener" }, t("Open in Triomphe"));
  viewer.onChange(() => (link.href = url(`/games/${id}`, queryOf(viewer))));
  setTitle(name);
  const body = viewer.log.head.venue === "online" ? viewer.element() : h(".stack");
  if (viewer.log.head.venue !== "online") {
    viewer.onChange(() => redraw(body, drawSheet(viewer.log.head, viewer.pack, { goToDeal() {} })));
  }
  const page = [h("header.game-head", h("h1", name), link), body];
  await viewer.start();
  return page;
}
