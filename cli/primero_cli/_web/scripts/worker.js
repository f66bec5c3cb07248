// Runs Primero's Python. No answer leaves here until all that it changed has been stored.
import { store, stored } from "./storage.js";

/** @import { Reply } from "./handset.js" */
/** @import { Contents } from "./storage.js" */

/** @typedef {{ id: number, path: string, parameters: string[][], body: ArrayBuffer }} Request */

const PYTHON = new URL("../python/", import.meta.url);
const GZIP_MARK = 0x1f;
const plainFetch = self.fetch.bind(self);
/** @type {any} Pyodide, whose types are not at hand. */
let pyodide;
/** @type {any} Python's Phone. */
let phone;
/** @type {Contents | undefined} What is stored. It stays here, in case the storage is lost. */
let contents;
let queue = Promise.resolve();

// The large files are packed, since not every host would compress them. Some hosts unpack them.
self.fetch = async (address, options) => {
  if (!/\.(wasm|zip)$/.test(`${address}`)) return plainFetch(address, options);
  const file = await (await plainFetch(`${address}.gz`)).blob();
  const isPacked = new Uint8Array(await file.slice(0, 1).arrayBuffer())[0] === GZIP_MARK;
  const body = isPacked ? file.stream().pipeThrough(new DecompressionStream("gzip")) : file;
  return new Response(body, { headers: { "content-type": "application/wasm" } });
};

async function startPython() {
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    ["pyodide.js", "pyodide.asm.js"].map((name) => import(new URL(name, PYTHON).href)),
  );
  const site = fetch(new URL("site.zip", PYTHON)).then((response) => response.arrayBuffer());
  const started = await loadPyodide({ indexURL: PYTHON.href, createPyodideModule });
  started.unpackArchive(await site, "zip", { extractDir: "/site" });
  started.runPython("import sys; sys.path.insert(0, '/site')");
  return started;
}

class StorageFault extends Error {}

/** @type {(error: Error) => never} */
function plainly(error) {
  const isFull = error.name === "QuotaExceededError";
  throw new StorageFault(
    `Not saved. The phone's storage ${isFull ? "is full. Free some space" : "does not answer"}.`,
  );
}

/** @param {Request} request */
async function answerTo({ path, parameters, body }) {
  pyodide ??= await startPython();
  const before = (contents ??= await stored().catch(plainly));
  phone ??= pyodide
    .pyimport("primero_cli._web.pocket.phone")
    .Phone(before.kept, [...before.chunks.values()].join(""));
  const given = pyodide.toPy(new Uint8Array(body));
  const bytes = given.tobytes();
  try {
    const answer = phone.answer(path, JSON.stringify(parameters), bytes);
    const changes = JSON.parse(phone.unsaved());
    if (changes) {
      await store(changes, before).catch(plainly);
      contents = { kept: changes.kept, chunks: new Map([...before.chunks, ...changes.chunks]) };
    }
    return { answer, changed: Boolean(changes) };
  } finally {
    given.destroy();
    bytes.destroy();
  }
}

/** @type {(request: Request) => Promise<Reply>} */
async function replyTo(request) {
  try {
    return { id: request.id, ...(await answerTo(request)) };
  } catch (error) {
    phone = null; // It may be ahead of what is stored, so it is made again from that.
    const last = `${error}`.trim().split("\n").pop() ?? "";
    const own = last.match(/PrimeroError: (.*)/)?.[1];
    if (!(error instanceof StorageFault || own)) console.error(error);
    const why =
      error instanceof StorageFault
        ? error.message
        : (own ?? "Not saved, because of a fault in Primero.");
    return { id: request.id, answer: JSON.stringify({ error: why }), stopped: true };
  }
}

self.onmessage = ({ data }) => {
  queue = queue.then(async () => self.postMessage(await replyTo(data)));
};
