// The report on a PBN or LIN file.

import { h, redraw, separated } from "../site/dom.js";
import { t, tn } from "../site/language.js";
import { badge, checkbox, dataTable, empty, prose } from "../site/parts.js";
import { KINDS, boardName, claimDiffers, isFlagged, playOf } from "../replay/board.js";

const ROWS_AT_A_TIME = 200;
const SEATS = [t("North"), t("East"), t("South"), t("West")];

export function drawReport({ boards, warnings }) {
  const faulty = boards.filter(isFlagged);
  const unplayed = boards.filter(hasNoPlay).length;
  const table = h(".stack");
  function list(shown, rows = ROWS_AT_A_TIME) {
    const onclick = () => list(shown, rows + ROWS_AT_A_TIME);
    const more =
      shown.length > rows && h("button.more", { "data-key": "more", onclick }, t("Show more"));
    redraw(table, dataTable(t("Boards"), COLUMNS, shown.slice(0, rows)), more);
  }
  const onchange = ({ target }) => list(target.checked ? faulty : boards);
  list(boards);
  const warning = ({ line, detail }) => h("li", t("Line {line}: {detail}", { line, detail }));
  const played = tn("{n} board", "{n} boards", boards.length - unplayed);
  return [
    h(
      "p",
      faulty.length
        ? t("{boards} with play, {flagged} with findings.", {
            boards: played,
            flagged: faulty.length,
          })
        : t("{boards} with play, none with findings.", { boards: played }),
    ),
    unplayed > 0 &&
      h(
        "p",
        t("{boards} with no play to check.", { boards: tn("{n} board", "{n} boards", unplayed) }),
      ),
    faulty.length > 0 && checkbox(t("Only the boards with findings"), { onchange }),
    boards.length ? table : empty(t("No record in this file has a play section.")),
    warnings.length > 0 &&
      h(
        "details",
        h("summary", tn("{n} warning", "{n} warnings", warnings.length)),
        h("ul", warnings.map(warning)),
      ),
  ];
}

const COLUMNS = [
  {
    title: t("Board"),
    cell: (board) => [
      h("b", boardName(board)),
      board.event && h("small.line.quiet", h("bdi", board.event)),
      h(
        "small.line.quiet",
        separated(
          (board.names ?? []).map((name) => name && h("bdi", name)),
          ", ",
        ),
      ),
    ],
  },
  { title: t("Declarer"), minor: true, cell: ({ declarer }) => SEATS[declarer] },
  { title: t("Findings"), cell: findingsOf },
  {
    title: t("Replay"),
    cell(board) {
      const at = isFlagged(board) ? `&play=${playOf(board.findings[0])}` : "";
      const href = `/games/${board.game}?tab=audit${at}`;
      return board.game && h("a", { href, target: "_blank" }, t("Replay"));
    },
  },
];

const hasNoPlay = (board) =>
  board.findings.length + board.trick_winners.length === 0 && !claimDiffers(board);

function findingsOf(board) {
  const { findings, claim } = board;
  const differs = board.result_only
    ? t("Result differs from best play")
    : t("Claim differs from best play");
  return [
    findings.map(({ kind, detail }) => h("p", badge(KINDS[kind], "warn"), " ", prose(detail))),
    claimDiffers(board) && h("p", badge(differs, "warn")),
    !isFlagged(board) &&
      h("p", hasNoPlay(board) ? badge(t("No play to check")) : badge(t("Clean"), "good")),
    claim && h("p.quiet", claimWords(claim, board.result_only)),
  ];
}

function claimWords({ claimed, best_play: best }, isResult) {
  const tricks = tn("{n} trick", "{n} tricks", claimed);
  const solved = best === claimed ? t("Best play agrees.") : t("Best play gives {best}.", { best });
  return [
    isResult
      ? t("Result: {tricks} for the declarer's side.", { tricks })
      : t("Claimed: {tricks} for the declarer's side.", { tricks }),
    " ",
    best === null ? t("Not solved.") : solved,
  ];
}
