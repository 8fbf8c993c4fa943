// Before a tournament starts: who has entered, and entering.

import { Problem, get, getAll, post, remove } from "../site/api.js";
import { h } from "../site/dom.js";
import { form } from "../site/forms.js";
import { requireAccount } from "../site/joining.js";
import { playerLink } from "../site/names.js";
import { dataTable, empty, field } from "../site/parts.js";
import { me } from "../site/session.js";

export async function entries({ id, status, partnerships }) {
  const path = `/v1/tournaments/${id}/entries`;
  const entered = (await getAll(path)).filter((entry) => !entry.withdrawn);
  const inPairs = partnerships === "fixed";
  const isMine = (entry) => entry.player === me()?.id;

  function partnerOf({ partner, confirmed }) {
    const entry = entered.find(({ player }) => player === partner);
    return !partner ? "By the draw" : confirmed && entry ? playerLink(entry) : "Not yet confirmed";
  }
  async function enter(data) {
    const name = data.get("partner")?.trim();
    const partner = name ? await playerNamed(name) : undefined;
    if (!(await requireAccount())) return;
    await post(path, { partner });
    location.reload();
  }
  async function withdraw() {
    await remove(`${path}/${me().id}`);
    location.reload();
  }

  const columns = [
    { title: "Player", cell: playerLink },
    ...(inPairs ? [{ title: "Partner", cell: partnerOf }] : []),
  ];
  const partner =
    inPairs &&
    field(
      "Partner's name",
      h("input", { name: "partner", dir: "auto" }),
      "Leave it empty to be given one. A partner enters too, and names you.",
    );
  const control = entered.some(isMine)
    ? form([], h("button", "Withdraw"), withdraw)
    : form(partner, h("button.primary", "Enter"), enter);
  return [
    entered.length
      ? dataTable("Entries", columns, entered, isMine)
      : empty("Nobody has entered yet."),
    status === "waiting" && control,
  ];
}

async function playerNamed(name) {
  const [found] = (await get("/v1/players", { name })).items;
  if (!found) throw new Problem(404, { code: "not_found", detail: "No player has that name." });
  return found.id;
}
