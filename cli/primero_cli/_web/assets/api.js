// Talks to the server. Every address is relative, and so carries this link's key.
import { Refusal, setBanner } from "./answers.js";
import { make } from "./dom.js";

const PATIENCE = 15_000;
const SILENCE = 12_000; // The server speaks at least every five seconds.
const LOST = "The server cannot be reached. Trying again…";

// Throws a Refusal if the server said no, and any other error if it said nothing.
export async function ask(path, parameters = {}, body = undefined) {
  const sent = body instanceof Blob || body === undefined ? body : JSON.stringify(body);
  const limit = new AbortController(); // Safari before 16 has no AbortSignal.timeout.
  const timer = setTimeout(() => limit.abort(), path === "tap" ? PATIENCE : 20 * PATIENCE);
  try {
    const response = await fetch(`api/${path}?${new URLSearchParams(parameters)}`, { method: body === undefined ? "GET" : "POST", body: sent, signal: limit.signal });
    const answer = await response.json();
    if (!response.ok) throw new Refusal(answer);
    return answer;
  } finally {
    clearTimeout(timer);
  }
}

export const download = (label, path, parameters = {}) => make("a", { className: "button", href: `api/${path}?${new URLSearchParams(parameters)}` }, label);

// A stream that fails does not say why, so the server is asked once more.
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

// A phone can kill the stream without a word, so it is opened again on waking and on silence.
// A hidden tab closes it, since a browser has only six connections for all its tabs.
export function follow(onScreen) {
  let source, watchdog;
  const close = () => {
    source?.close();
    clearTimeout(watchdog);
  };
  const lost = async () => {
    close();
    watchdog = setTimeout(open, 1500);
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
    watchdog = setTimeout(() => (setBanner(LOST), open()), SILENCE);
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
