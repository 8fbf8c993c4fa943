// Why an entrant is ranked above the next one, who has the same points.

import { h } from "../site/dom.js";
import { t } from "../site/language.js";
import { figure } from "../site/words.js";

/** @import { TieBreakLead } from "triomphe-api" */

/** @type {Record<string, (values: { own: string, next: string }) => string>} */
const REASONS = {
  missed: (values) => t("Ahead for missing fewer games: {own} against {next}", values),
  head_to_head: () => t("Ahead on the games between those who are level"),
  buchholz: (values) => t("Ahead on opponents' points: {own} against {next}", values),
  sonneborn_berger: (values) =>
    t("Ahead on beaten opponents' points: {own} against {next}", values),
  score: (values) => t("Ahead on score: {own} against {next}", values),
  wins: (values) => t("Ahead on wins: {own} against {next}", values),
};

/** @param {number} value */
const shown = (value) => figure(value, Number.isInteger(value) ? 0 : 2);

/** @param {{ ahead_on?: TieBreakLead | null }} line */
export function tieBreakNote({ ahead_on: lead }) {
  if (!lead) return null;
  const values = { own: shown(lead.own), next: shown(lead.next) };
  return h("small.tie-break", REASONS[lead.tie_break](values));
}
