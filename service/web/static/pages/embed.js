// The viewer alone, for a frame in another site. It has no account, and nothing in it acts.

import { queryOf, readAddress } from "../replay/address.js";
import { Viewer } from "../replay/viewer.js";
import { url } from "../site/api.js";
import { h } from "../site/dom.js";
import { setTitle } from "../site/parts.js";

export async function draw(id, query) {
  const viewer = await Viewer.open(id, readAddress(query));
  const { name } = viewer.ruleset;
  const link = h("a", { target: "_blank", rel: "noopener" }, "Open in Triomphe");
  viewer.onChange(() => (link.href = url(`/games/${id}`, queryOf(viewer))));
  setTitle(name);
  const page = [h("header.game-head", h("h1", name), link), viewer.element()];
  await viewer.start();
  return page;
}
