// Carries requests to the server. Every address is relative, and so has this link's key in it.
import { Refusal } from "./api.js";
import { download, setBanner } from "./parts.js";

/** @import { Carrier } from "./api.js" */

const PATIENCE = 15_000;
const SILENCE = 12_000; // The server speaks at least every five seconds.
const PAUSE_BETWEEN_TRIES = 1500;
const LOST = "The server cannot be reached. Trying again…";

/** @type {Carrier["ask"]} */
async function ask(path, query, body) {
  const limit = new AbortController(); // Safari before 16 has no AbortSignal.timeout.
  const timer = setTimeout(() => limit.abort(), path === "tap" ? PATIENCE : 20 * PATIENCE);
  try {
    const method = body === undefined ? "GET" : "POST";
    const response = await fetch(`api/${path}?${query}`, { method, body, signal: limit.signal });
    const answer = await response.json();
    if (!response.ok) throw new Refusal(answer);
    return answer;
  } finally {
    clearTimeout(timer);
  }
}

/** Asks once more, since a stream that fails does not say why. */
async function whyLost() {
  const limit = new AbortController();
  try {
    const response = await fetch("api/live", { signal: limit.signal });
    return response.ok ? "" : (await response.json()).error;
  } catch {
    return LOST;
  } finally {
    limit.abort();
  }
}

/**
 * Opens the stream again on waking and on silence, since a phone can kill it without a word.
 * A hidden tab closes it, since a browser has only six connections for all its tabs.
 * @type {Carrier["follow"]}
 */
function follow(onScreen) {
  /** @type {EventSource | undefined} */
  let source;
  let watchdog = 0;
  const close = () => {
    source?.close();
    clearTimeout(watchdog);
  };
  const lost = async () => {
    close();
    watchdog = setTimeout(open, PAUSE_BETWEEN_TRIES);
    const failed = source;
    const why = await whyLost();
    if (source === failed) setBanner(why);
  };
  const heard = () => {
    setBanner("");
    clearTimeout(watchdog);
    watchdog = setTimeout(lost, SILENCE);
  };
  function open() {
    close();
    if (document.hidden) return;
    source = new EventSource("api/live");
    watchdog = setTimeout(() => {
      setBanner(LOST);
      open();
    }, SILENCE);
    source.addEventListener("error", lost);
    source.addEventListener("alive", heard);
    source.addEventListener("message", (event) => {
      heard();
      onScreen(JSON.parse(event.data));
    });
  }
  document.addEventListener("visibilitychange", open);
  window.addEventListener("offline", lost);
  open();
}

/** @type {Carrier["handOver"]} */
async function handOver(path, query) {
  const response = await fetch(`api/${path}?${query}`);
  if (!response.ok) throw new Refusal(await response.json());
  const disposition = response.headers.get("content-disposition") ?? "";
  const [, encoded, plain] = disposition.match(/filename\*=utf-8''(.*)|filename="(.*)"/) ?? [];
  download(await response.blob(), encoded ? decodeURIComponent(encoded) : plain);
}

/** @type {Carrier} */
export const network = { ask, follow, handOver };
