// Carries requests to Python, which runs in a worker on this phone.
import { Refusal } from "./api.js";
import { download } from "./parts.js";
import { ownName } from "./storage.js";

/** @import { Carrier } from "./api.js" */
/** @import { SavedFile } from "./routes.js" */

/** @typedef {{ id: number, answer: string, changed?: boolean, stopped?: boolean }} Reply */

const STOPPED = JSON.stringify({ error: "Not saved: Primero has stopped." });
const MILLISECONDS_BETWEEN_LOOKS = 60_000;

/** @implements {Carrier} */
export class Handset {
  /** @type {Map<number, (reply: Reply) => void>} */
  waiting = new Map();
  count = 0;
  /** @type {Worker | null} */
  worker = null;
  isClosed = false;
  /** @type {(screen: unknown) => void} */
  onScreen = () => {};

  /** @param {(hasStopped: boolean) => void} onHealth Told whether the phone can still save. */
  constructor(onHealth) {
    this.onHealth = onHealth;
  }

  /** @param {string} name That of the storage. */
  startWorker(name) {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module", name });
    worker.onmessage = ({ data }) => this.waiting.get(data.id)?.(data);
    worker.onerror = () => {
      this.worker = null;
      for (const [id, answer] of this.waiting) answer({ id, answer: STOPPED, stopped: true });
    };
    return worker;
  }

  /** Stops for good, since another window has taken over. */
  close() {
    this.isClosed = true;
    this.worker?.terminate();
  }

  /**
   * Asks Python. Every failure is a Refusal, since trying again would not mend it.
   * @type {Carrier["ask"]}
   */
  async ask(path, query, body) {
    const name = await ownName();
    const [bytes, id] = [await new Blob([body ?? ""]).arrayBuffer(), ++this.count];
    /** @type {Reply} */
    const { answer, changed, stopped } = await new Promise((resolve) => {
      if (this.isClosed) return;
      this.waiting.set(id, resolve);
      this.worker ??= this.startWorker(name);
      this.worker.postMessage({ id, path, parameters: [...query], body: bytes }, [bytes]);
    });
    this.waiting.delete(id);
    if (stopped || changed) this.onHealth(Boolean(stopped));
    const read = JSON.parse(answer);
    if (read.error) throw new Refusal(read);
    if (changed && path !== "live" && path !== "tap") await this.look();
    return read;
  }

  async look() {
    this.onScreen(await this.ask("live", new URLSearchParams(), undefined));
  }

  /**
   * Looks again from time to time, since an app that is left open may wake on another day.
   * @type {Carrier["follow"]}
   */
  follow(onScreen) {
    const look = () => document.hidden || this.look().catch(() => {}); // `onHealth` has been told.
    this.onScreen = onScreen;
    document.addEventListener("visibilitychange", look);
    setInterval(look, MILLISECONDS_BETWEEN_LOOKS);
    this.look();
  }

  /** @type {Carrier["handOver"]} */
  async handOver(path, query) {
    await offer(fileOf(await this.ask(path, query, undefined)));
  }
}

/** @type {(saved: Pick<SavedFile, "name" | "text">) => File} */
export const fileOf = ({ name, text }) =>
  new File([text], name, { type: name.endsWith(".html") ? "text/html" : "text/plain" });

/**
 * Gives a file to the share sheet, or else as a download. Neither shows that it has arrived.
 * @param {File} file
 * @returns {Promise<"shared" | "saved" | "cancelled">}
 */
export async function offer(file) {
  if (navigator.canShare?.({ files: [file] })) {
    const failure = await navigator.share({ files: [file] }).catch((error) => error);
    if (!failure) return "shared";
    if (failure.name === "AbortError") return "cancelled";
  }
  download(file, file.name);
  return "saved";
}
