// The top of an official's page: where the evening stands, and what to do next.

import { post, url } from "../site/api.js";
import { h } from "../site/dom.js";
import { ask } from "../site/forms.js";
import { copyable, panel } from "../site/parts.js";
import { count } from "../site/words.js";
import { changed, pageOf, pathOf } from "./news.js";
import { changeSettings } from "./settings.js";

export function controls({ tournament, tables, may }) {
  const { status, round, invite } = tournament;
  const out = tables.filter((table) => table.status === "playing");

  function step(label, action, warning, primary = true) {
    async function take() {
      await post(`${pathOf(tournament)}/${action}`);
      changed();
    }
    const onclick = () => ask(`${label}?`, h("p", warning), label, take);
    return may.organize && h("button", { ".primary": primary, "data-key": label, onclick }, label);
  }
  const link = (href, label) => h("a.button.small", { href }, label);
  const share = () =>
    ask("Share", copyable("Link to this tournament", location.origin + pageOf(tournament)));

  const next = [];
  if (status === "waiting") {
    const entered = count(tournament.entries, "player");
    next.push(
      step("Start", "start", `Round 1 is drawn for ${entered}. You can still add late arrivals.`),
      step("Call it off", "finish", "This cannot be undone.", false),
    );
  } else if (status === "playing" && !out.length) {
    const more = tournament.can_go_on;
    next.push(
      more &&
        step(
          `Open round ${round + 1}`,
          "rounds",
          "Add or withdraw players first: its seating cannot be changed.",
        ),
      step(
        "Finish",
        "finish",
        "No more rounds can be played. Scores can still be corrected.",
        !more,
      ),
    );
  }
  return panel(
    null,
    h("p", { role: "status" }, h("b", summary(tournament, out))),
    h(".row", next),
    h(
      ".row",
      link(pageOf(tournament, "wall"), "Wall"),
      link(pageOf(tournament, "print"), "Print"),
      h("button.small", { onclick: share }, "Share"),
      may.organize && h("button.small", { onclick: () => changeSettings(tournament) }, "Settings"),
      round > 0 && link(url(`${pathOf(tournament)}/export`, { invite }), "Export"),
    ),
  );
}

function summary({ status, round, entries }, out) {
  if (status === "waiting")
    return entries ? "Start when everyone is here." : "First add the players.";
  if (status !== "playing")
    return status === "finished" ? "The standings are final." : "Called off.";
  if (!out.length) return `Round ${round} is complete.`;
  const which = out.length > 8 ? "" : `: ${out.map(({ number }) => number).join(", ")}`;
  return `Round ${round} has ${count(out.length, "table")} still out${which}.`;
}
