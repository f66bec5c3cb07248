// Takes the place of the server's api.js: the same requests go to Python, in a worker on this phone.
import { Refusal } from "./answers.js";
import { make } from "./dom.js";
import { form } from "./forms.js";

const waiting = new Map();
let worker, onScreen;
let count = 0;

function started() {
  const fresh = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  fresh.onmessage = ({ data }) => waiting.get(data.id)(data);
  fresh.onerror = () => {
    worker = null;
    for (const answer of waiting.values()) answer({ answer: '{"error": "Not saved: Primero has stopped. Close it, and open it again."}' });
  };
  return fresh;
}

// Every failure is a Refusal, since trying again would not mend it.
export async function ask(path, parameters = {}, body = undefined) {
  const bytes = await (body instanceof Blob ? body : new Blob([JSON.stringify(body) ?? ""])).arrayBuffer();
  const id = ++count;
  const { answer, changed } = await new Promise((resolve) => {
    waiting.set(id, resolve);
    (worker ??= started()).postMessage({ id, path, parameters: [...new URLSearchParams(parameters)], body: bytes }, [bytes]);
  });
  waiting.delete(id);
  const read = JSON.parse(answer);
  if (read.error) throw new Refusal(read);
  if (path === "tap") onScreen?.(read.screen);
  else if (changed && path !== "live") onScreen?.(await ask("live"));
  return read;
}

// Gives a file to the share sheet, or else as a download. Says whether it went.
export async function handOver({ name, text }, type) {
  const file = new File([text], name, { type });
  if (navigator.canShare?.({ files: [file] })) {
    const failure = await navigator.share({ files: [file] }).catch((error) => error);
    if (!failure || failure.name === "AbortError") return !failure;
  }
  make("a", { href: URL.createObjectURL(file), download: name }).click();
  return true;
}

export const download = (label, path, parameters) =>
  form("form", async () => void (await handOver(await ask(path, parameters), "text/html")), make("button", {}, label));

export function follow(given) {
  onScreen = given;
  ask("live").then(given);
}
