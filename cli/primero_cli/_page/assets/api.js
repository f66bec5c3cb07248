// Talks to the server. Every address is relative, and so carries this link's key.
import { byId, fill } from "./dom.js";

const PATIENCE = 15_000;
const SILENCE = 12_000; // The server speaks at least every five seconds.
export const LOST = "The server cannot be reached. Trying again…";

export class Refusal extends Error {
  constructor(answer) {
    super(answer.error);
    this.answer = answer;
  }
}

// Throws a Refusal if the server said no, and any other error if it said nothing.
export async function ask(path, parameters = {}, body = undefined, patience = 8 * PATIENCE) {
  const sent = body instanceof Blob || body === undefined ? body : JSON.stringify(body);
  const options = { method: body === undefined ? "GET" : "POST", body: sent, signal: AbortSignal.timeout(patience) };
  const response = await fetch(`api/${path}?${new URLSearchParams(parameters)}`, options);
  const answer = await response.json();
  if (!response.ok) throw new Refusal(answer);
  return answer;
}

export const inWords = (error) => (error instanceof Refusal ? error.message : "The server cannot be reached.");

export function setBanner(text) {
  fill(byId("banner"), text);
  byId("banner").hidden = !text;
}

// One stream a tab. A phone can kill it without a word, so it is opened again on waking and on silence.
export function follow(onScreen) {
  let source, watchdog;
  const lost = (wait) => {
    setBanner(LOST);
    source.close();
    clearTimeout(watchdog);
    watchdog = setTimeout(open, wait);
  };
  const heard = () => {
    setBanner("");
    clearTimeout(watchdog);
    watchdog = setTimeout(() => lost(0), SILENCE);
  };
  function open() {
    source?.close();
    clearTimeout(watchdog);
    source = new EventSource("api/live");
    watchdog = setTimeout(() => lost(0), SILENCE);
    source.addEventListener("error", () => lost(1000));
    source.addEventListener("alive", heard);
    source.addEventListener("message", (event) => {
      heard();
      onScreen(JSON.parse(event.data));
    });
  }
  document.addEventListener("visibilitychange", () => document.hidden || open());
  window.addEventListener("offline", () => lost(1000));
  open();
}

export const patientlyAsk = (path, body) => ask(path, {}, body, PATIENCE);
