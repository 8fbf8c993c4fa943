// Making a season.

import { Problem, post } from "../site/api.js";
import { h } from "../site/dom.js";
import { ask } from "../site/forms.js";
import { t } from "../site/language.js";
import { field } from "../site/parts.js";

export function newSeason() {
  const body = [
    field(t("Name"), h("input", { name: "name", required: true, maxlength: 64, dir: "auto" })),
    field(
      t("Points"),
      h("input", { name: "points", required: true, value: "10 8 6 5 4 3 2 1" }),
      t("For first place, second, and so on. Tied places share theirs."),
    ),
    field(
      t("Results that count"),
      h("input", { name: "best", type: "number", min: 1, max: 200, placeholder: t("All") }),
      t("Only so many of each player's best results are added up."),
    ),
  ];
  return ask(t("New season"), body, t("Create"), async (data) => {
    const { id } = await post("/v1/seasons", {
      name: data.get("name"),
      points: pointsIn(data.get("points")),
      best_of: Number(data.get("best")) || null,
    });
    location.assign(`/seasons/${id}`);
  });
}

function pointsIn(text) {
  const points = (text.match(/[^\s,;،]+/g) ?? []).map(Number);
  const falling = points.every((each, n) => each >= 0 && each <= (points[n - 1] ?? each));
  if (points.length && falling) return points;
  const detail = t("Give the points as numbers from the highest down, such as 10 7.5 5.");
  throw new Problem(400, { code: "invalid_request", detail });
}
