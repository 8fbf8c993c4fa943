// The top of an official's page: where the evening stands, and what to do next.

import { post, url } from "../site/api.js";
import { h } from "../site/dom.js";
import { ask } from "../site/forms.js";
import { t, tn } from "../site/language.js";
import { copyable, panel } from "../site/parts.js";
import { lastChanceForLinks } from "./new-links.js";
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
    async function onclick() {
      const links = action === "start" && (await lastChanceForLinks(tournament));
      await ask(`${label}?`, [h("p", warning), links], label, take);
    }
    return may.organize && h("button", { ".primary": primary, "data-key": label, onclick }, label);
  }
  const link = (href, label) => h("a.button.small", { href }, label);
  const share = () =>
    ask(t("Share"), copyable(t("Link to this tournament"), location.origin + pageOf(tournament)));

  const next = [];
  if (status === "waiting") {
    const entered = tn("{n} player", "{n} players", tournament.entries);
    next.push(
      step(
        t("Start"),
        "start",
        tournament.format === "knockout"
          ? t("Round 1 is drawn for {entered}. A knockout takes no late arrivals.", { entered })
          : t("Round 1 is drawn for {entered}. You can still add late arrivals.", { entered }),
      ),
      step(t("Call it off"), "finish", t("This cannot be undone."), false),
    );
  } else if (status === "playing" && !out.length) {
    const more = tournament.can_go_on;
    next.push(
      more &&
        step(
          t("Open round {round}", { round: round + 1 }),
          "rounds",
          tournament.format === "knockout"
            ? t("Withdraw or substitute players first.")
            : t("Add or withdraw players first: its seating cannot be changed."),
        ),
      step(
        t("Finish"),
        "finish",
        t("No more rounds can be played. Scores can still be corrected."),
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
      link(pageOf(tournament, "wall"), t("Wall")),
      link(pageOf(tournament, "print"), t("Print")),
      h("button.small", { onclick: share }, t("Share")),
      may.organize &&
        h("button.small", { onclick: () => changeSettings(tournament) }, t("Settings")),
      round > 0 && link(url(`${pathOf(tournament)}/export`, { invite }), t("Export")),
      round > 0 &&
        link(
          url(`${pathOf(tournament)}/export`, { format: "site", invite }),
          t("Download as a site"),
        ),
    ),
  );
}

function summary({ status, round, entries }, out) {
  if (status === "waiting")
    return entries ? t("Start when everyone is here.") : t("First add the players.");
  if (status !== "playing")
    return status === "finished" ? t("The standings are final.") : t("Called off.");
  if (!out.length) return t("Round {round} is complete.", { round });
  const which = out.length > 8 ? "" : `: ${out.map(({ number }) => number).join(t(", "))}`;
  return t("Round {round} has {tables} still out{which}.", {
    round,
    tables: tn("{n} table", "{n} tables", out.length),
    which,
  });
}
