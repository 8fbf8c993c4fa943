// The report on a PBN or LIN file.

import { h, redraw } from "../site/dom.js";
import { COMPASS } from "../site/names.js";
import { badge, checkbox, dataTable, empty, prose } from "../site/parts.js";
import { count, phrase } from "../site/words.js";

const ROWS_AT_A_TIME = 200;

export function drawReport({ boards, warnings }) {
  const faulty = boards.filter((board) => board.findings.length);
  const unplayed = boards.filter(hasNoPlay).length;
  const table = h(".stack");
  function list(shown, rows = ROWS_AT_A_TIME) {
    const onclick = () => list(shown, rows + ROWS_AT_A_TIME);
    const more =
      shown.length > rows && h("button.more", { "data-key": "more", onclick }, "Show more");
    redraw(table, dataTable("Boards", COLUMNS, shown.slice(0, rows)), more);
  }
  const onchange = ({ target }) => list(target.checked ? faulty : boards);
  list(boards);
  const warning = ({ line, detail }) => h("li", `Line ${line}: `, detail);
  return [
    h("p", `${count(boards.length - unplayed, "board")} with play, ${faulty.length || "none"} with findings.`),
    unplayed > 0 && h("p", `${count(unplayed, "board")} with no play to check.`),
    faulty.length > 0 && checkbox("Only the boards with findings", { onchange }),
    boards.length ? table : empty("No record in this file has a play section."),
    warnings.length > 0 &&
      h("details", h("summary", count(warnings.length, "warning")), h("ul", warnings.map(warning))),
  ];
}

const COLUMNS = [
  {
    title: "Board",
    cell: ({ board, room, index }) => h("bdi", board ?? `#${index + 1}`, room && ` ${room}`),
  },
  { title: "Declarer", minor: true, cell: ({ declarer }) => COMPASS[declarer] },
  { title: "Findings", cell: findingsOf },
  {
    title: "Replay",
    cell: ({ game }) =>
      game && h("a", { href: `/games/${game}?tab=audit`, target: "_blank" }, "Open"),
  },
];

const hasNoPlay = (board) => board.findings.length + board.trick_winners.length === 0;

function findingsOf(board) {
  const { findings, claim } = board;
  return [
    findings.map(({ kind, detail }) => h("p", badge(phrase(kind), "warn"), " ", prose(detail))),
    findings.length === 0 &&
      h("p", hasNoPlay(board) ? badge("No play to check") : badge("Clean", "good")),
    claim && h("p.quiet", claimWords(claim, board.result_only ? "Result" : "Claimed")),
  ];
}

function claimWords({ claimed, best_play: best }, label) {
  const solved = best === claimed ? "Best play agrees." : `Best play gives ${best}.`;
  const verdict = best === null ? "Not solved." : solved;
  return `${label}: ${count(claimed, "trick")} for the declarer's side. ${verdict}`;
}
