// On every page: a notice and a sound when a round has begun, or someone asks you to be their partner.

import { Problem, client, get, randomHex } from "../site/api.js";
import { h, redrawOnChange } from "../site/dom.js";
import { t } from "../site/language.js";
import { refresher } from "../site/refreshing.js";
import { me } from "../site/session.js";
import { recall, remember } from "../site/stored.js";

const LOOK_SECONDS = 20;
const ROUND_EVENT = /^(round_(opened|closed|redrawn|taken_back)|table_reopened)$/;
const MOST_STREAMS = 2;
const NOTES_HZ = [660, 880, 1100];

/** The element that holds the notices. */
export function tournamentNotices() {
  const element = h(".calls", { role: "status" });
  const update = redrawOnChange(element);
  const tab = randomHex();
  let calls = [];
  let mine = [];

  function show() {
    const shown = calls.filter(({ key }) => !recall("dismissed")?.includes(key));
    const dismiss = (key) => {
      note("dismissed", key);
      show();
    };
    update(
      shown.map(({ key }) => key),
      () => shown.map((call) => banner(call, dismiss)),
    );
    if (shown.filter(({ key }) => note("rung", key)).length) ring();
  }

  async function look() {
    const { items } = me() ? await get("/v1/me/tournaments") : { items: [] };
    calls = items.flatMap(callsOf).filter(({ href }) => href !== location.pathname);
    show();
    return items.filter(({ entered }) => entered);
  }

  async function refresh() {
    mine = await look().catch((problem) => {
      if (!(problem instanceof Problem)) throw problem;
      return [];
    });
  }

  function news(signal) {
    // A browser has few connections to a site, so only the tab that was seen last holds any.
    const followed = (recall("watcher") ?? tab) === tab ? mine.slice(0, MOST_STREAMS) : [];
    const wanted = (event) =>
      ROUND_EVENT.test(event.data.type) || JSON.stringify(event).includes(me()?.id);
    return followed.map((one) => client.tournamentNews(one, { signal, wanted }));
  }

  const { start, again: lookAgain } = refresher(refresh, { every: LOOK_SECONDS, news });
  function takeOver() {
    if (document.hidden) return;
    remember("watcher", tab);
    lookAgain();
  }
  addEventListener("accountchange", lookAgain);
  addEventListener("tournamentchange", lookAgain);
  addEventListener("visibilitychange", takeOver);
  addEventListener("storage", ({ key }) => key?.endsWith(".watcher") && lookAgain());
  addEventListener("pagehide", () => recall("watcher") === tab && remember("watcher", null));
  takeOver();
  start();
  return element;
}

function callsOf({ id, name, table, invited_by: inviting }) {
  const invitations = inviting.map((other) => ({
    key: `${id} ${other.player}`,
    words: t("{name} asks you to be their partner in {event}.", {
      name: h("bdi", other.name),
      event: h("bdi", name),
    }),
    href: `/tournaments/${id}`,
    label: t("Answer"),
  }));
  const round = table && {
    key: table.game,
    words: t("Round {round} of {event} has begun.", { round: table.round, event: h("bdi", name) }),
    href: `/games/${table.game}`,
    label: t("Sit down at table {number}", { number: table.number }),
  };
  return round ? [round] : invitations;
}

function banner({ key, words, href, label }, dismiss) {
  return h(
    ".call",
    h("span", words),
    h("a.button.primary", { href }, label),
    h("button.link", { onclick: () => dismiss(key) }, t("Hide")),
  );
}

/** Adds to a short list that this browser keeps. False if it was there already. */
function note(list, key) {
  const before = recall(list) ?? [];
  if (before.includes(key)) return false;
  remember(list, [...before.slice(-20), key]);
  return true;
}

/** A browser keeps this silent until the person has touched the site. */
function ring() {
  const audio = new AudioContext();
  NOTES_HZ.forEach((frequency, n) => {
    const at = audio.currentTime + 0.18 * n;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.3, at).exponentialRampToValueAtTime(0.001, at + 0.6);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 0.6);
  });
  setTimeout(() => audio.close(), 2000);
}
