// Commentary: the notes on the step that is shown, and the ways to reach and to write others.

import { textField } from "../audit/text-field.js";
import { h, redrawOnChange } from "../site/dom.js";
import { post, remove } from "../site/api.js";
import { ask } from "../site/forms.js";
import { t, tn } from "../site/language.js";
import { me } from "../site/session.js";
import { narrate } from "./narration.js";
import { dealAt, stepAt } from "./stops.js";

const LONGEST_NOTE = 2000;

export function noteFigure({ text, name }, ...controls) {
  return h(
    "figure.note",
    h("blockquote", { dir: "auto" }, text),
    h("figcaption", h("bdi", name), controls),
  );
}

export function notes(viewer, { bare = false } = {}) {
  const { log, playhead } = viewer;
  const element = h("section.notes", { "aria-label": t("Notes"), "aria-live": "polite" });
  const update = redrawOnChange(element);
  let known = { items: [] };
  let readFor;

  async function read() {
    try {
      known = await log.readNotes();
    } catch (problem) {
      if (!problem.passing) throw problem;
    }
    draw();
  }

  function write() {
    const [event] = stepAt(log.events, playhead.view.seq);
    const text = textField(t("Your note"));
    text.control.maxLength = LONGEST_NOTE;
    const save = async () => {
      const note = { at: event.seq, text: text.control.value };
      await post(`${log.path}/notes`, note, { invite: log.invite });
      await read();
    };
    ask(t("Add a note"), [h("p", narrate(event, viewer.scene)), text], t("Save"), save);
  }

  function drawNote({ id, text, author, name }) {
    const erase = () =>
      ask(t("Delete this note?"), h("p", { dir: "auto" }, text), t("Delete"), () =>
        remove(`${log.path}/notes/${id}`).then(read),
      );
    const mayErase = known.may_write && (author === me()?.id || viewer.directs);
    return noteFigure(
      { text, name },
      mayErase && [" ", h("button.link", { onclick: erase }, t("Delete"))],
    );
  }

  function draw() {
    const { seq } = playhead.view;
    const stopOf = ({ at }) => playhead.stops.card.find((stop) => stop >= at) ?? playhead.end;
    // Autoplay moves on before a note can be read, so there it stays until the next, or a new deal.
    const since = dealAt(log.events, seq)[0].seq;
    const latest = known.items.findLast((note) => note.at >= since && stopOf(note) <= seq);
    const shown = stopOf((playhead.playing || bare) && latest ? latest : { at: seq });
    const here = known.items.filter((note) => stopOf(note) === shown);
    const next = known.items.find((note) => stopOf(note) > stopOf({ at: seq })) ?? known.items[0];
    const goOn = () => playhead.goTo(stopOf(next));
    const count = known.items.length;
    update([here, next, count, known.may_write], () => [
      here.map(drawNote),
      !bare &&
        (count > here.length || known.may_write) &&
        h(
          ".row",
          count > here.length && [
            h("button.small", { "data-key": "next-note", onclick: goOn }, t("Next note")),
            h("span.quiet", tn("{n} note", "{n} notes", count)),
          ],
          known.may_write && h("button.small", { onclick: write }, t("Add a note")),
        ),
    ]);
  }

  viewer.onChange(() => {
    // Only a deal's end, or the game's release, opens more of them.
    const turningPoint = `${log.head.sheet.length} ${log.head.released}`;
    if (turningPoint !== readFor) read();
    readFor = turningPoint;
    draw();
  });
  log.addEventListener("notes", read);
  return element;
}
