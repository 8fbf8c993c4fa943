// A game's events in a browser: each once and in order, through restarts and dead connections.
//
// EventSource alone gives up for good on a 503 or an expired ticket, and cannot tell a dead
// connection from a quiet one. So this opens a new one whenever it fails or falls silent.

/**
 * `getTicket` gives a fresh ticket; a spectator leaves it out. If it throws, it is asked again.
 * `onLost` is called if the stream cannot go on: read the game again, and follow it from there.
 * It stops once all of an ended game has come, or when the function that it returns is called.
 */
export function follow(address, { after = 0, getTicket, onEvent, onLost, silenceMs = 35_000 }) {
  const query = new URLSearchParams({ after, pings: true });
  let source, timer, stopped;

  function reopenIn(ms) {
    clearTimeout(timer);
    if (!stopped) timer = setTimeout(open, ms);
  }

  function fail() {
    source?.close();
    reopenIn(500 + 2000 * Math.random());
  }

  function stop() {
    stopped = true;
    clearTimeout(timer);
    source?.close();
  }

  async function open() {
    source?.close();
    try {
      if (getTicket) query.set("ticket", await getTicket());
      // EventSource never says why it failed, so ask first.
      const signal = AbortSignal.timeout(silenceMs);
      const { status } = await fetch(`${address}?${query}`, { method: "HEAD", signal });
      if ([204, 403, 404, 409].includes(status)) stop();
      if ([403, 404, 409].includes(status)) onLost?.(status);
    } catch {
      return fail();
    }
    if (stopped) return;
    source = new EventSource(`${address}?${query}`);
    reopenIn(silenceMs);
    source.addEventListener("ping", () => reopenIn(silenceMs));
    source.onerror = fail;
    source.onmessage = ({ data }) => {
      const event = JSON.parse(data);
      query.set("after", event.seq);
      query.set("after_hash", event.hash);
      reopenIn(silenceMs);
      onEvent(event);
    };
  }

  open();
  return stop;
}
