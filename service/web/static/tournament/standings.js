// A tournament's standings. Each round's points lead to that table's replay.

import { getAll, url } from "../site/api.js";
import { h, separated } from "../site/dom.js";
import { t } from "../site/language.js";
import { playerLink } from "../site/names.js";
import { badge, dataTable, empty, paged } from "../site/parts.js";
import { me } from "../site/session.js";
import { figure, phrase } from "../site/words.js";
import { pathOf, tablePage } from "./news.js";
import { tieBreakNote } from "./tie-break.js";

const TIE_BREAKS = {
  buchholz: t("Buchholz"),
  head_to_head: t("Head to head"),
  sonneborn_berger: t("Sonneborn berger"),
  wins: t("Wins"),
};

export const points = (n) => figure(n, Number.isInteger(n) ? 0 : 1);

export async function standings({ tournament }) {
  const { round, format, invite, venue, tie_breaks: tieBreaks } = tournament;
  const path = `${pathOf(tournament)}/standings`;
  // Only the list of tables has their invites.
  const tables = invite ? await getAll(`${pathOf(tournament)}/tables`, { invite }) : [];
  const pageFor = (played) => tablePage(tables.find(({ game }) => game === played.game) ?? played);
  const number = (title, cell, minor) => ({ title, cell, minor, numeric: true });
  const columns = [
    number(t("Rank"), (line) => line.rank),
    {
      title: t("Players"),
      cell: (line) => [
        separated(line.players.map(playerLink), " & "),
        line.withdrawn && [" ", badge(t("Withdrawn"))],
        line.knocked_out && [
          " ",
          badge(t("Out in round {knocked_out}", { knocked_out: line.knocked_out })),
        ],
        tieBreakNote(line),
      ],
    },
    ...(format === "duplicate"
      ? [number("%", ({ percentage }) => percentage !== null && h("b", figure(percentage, 1)))]
      : []),
    number(t("Points"), (line) => h(format === "duplicate" ? "span" : "b", points(line.points))),
    ...Array.from({ length: round }, (_, n) =>
      number(t("R{number}", { number: n + 1 }), (line) => earned(line, n + 1, pageFor)),
    ),
    number(t("Score"), (line) => figure(line.score), true),
    ...tieBreaks
      .filter((name) => name !== "score")
      .map((name) =>
        number(
          TIE_BREAKS[name] ?? phrase(name),
          (line) => points(line.tie_breaks[name] ?? 0),
          true,
        ),
      ),
  ];
  const isMine = (line) => line.players.some(({ player }) => player === me()?.id);
  return paged(path, { invite }, (lines, { final }) =>
    lines.length
      ? [
          dataTable(t("Standings"), columns, lines, isMine),
          h(
            "p.quiet",
            final ? t("Final.") : t("Provisional."),
            " ",
            venue === "online"
              ? t("A round's points open its replay.")
              : t("A round's points open its score sheet."),
            " ",
            h("a", { href: url(path, { format: "csv", invite }) }, t("Download as CSV")),
          ),
        ]
      : empty(t("No round has been scored yet.")),
  );
}

function earned({ games }, round, pageFor) {
  const played = games.find((game) => game.round === round);
  if (!played?.game) return played && h("span.quiet", t("bye"));
  const label = t("{points} in round {round}: replay table {table}", {
    points: points(played.points),
    round,
    table: played.table,
  });
  return h("a", { href: pageFor(played), "aria-label": label }, points(played.points));
}
