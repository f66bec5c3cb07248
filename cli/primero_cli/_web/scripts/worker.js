// Runs Primero's Python. No answer leaves here until all that it changed has been stored.
import { store, storeBooks, stored, storedBooks } from "./storage.js";

/** @import { Reply } from "./handset.js" */
/** @import { Contents } from "./storage.js" */

/** @typedef {{ id: number, path: string, parameters: string[][], body: ArrayBuffer }} Request */

const PYTHON = new URL("../python/", import.meta.url);
const GZIP_MARK = 0x1f;
// The first four bytes of a file's header in a zip archive, and where the header has its fields.
const ZIP_ENTRY = { mark: 0x04034b50, size: 18, nameSize: 26, extraSize: 28, name: 30 };
const plainFetch = self.fetch.bind(self);
/** @type {any} Pyodide, whose types are not at hand. */
let pyodide;
/** @type {any} Python's Phone. */
let phone;
/** @type {Contents | undefined} What is stored. It stays here, in case the storage is lost. */
let contents;
let build = ""; // A hash of the Python that is running.
let queue = Promise.resolve();

// The service worker keeps the large files unpacked. Without it they come from the host, where they
// are packed, since not every host would compress them. Some hosts unpack them.
self.fetch = async (address, options) => {
  const kept = await plainFetch(address, options);
  const isThere = kept.ok && !kept.headers.get("content-type")?.includes("html");
  if (isThere || !/\.(wasm|zip)$/.test(`${address}`)) return kept;
  const file = await (await plainFetch(`${address}.gz`)).blob();
  const isPacked = new Uint8Array(await file.slice(0, 1).arrayBuffer())[0] === GZIP_MARK;
  const body = isPacked ? file.stream().pipeThrough(new DecompressionStream("gzip")) : file;
  return new Response(body, { headers: { "content-type": "application/wasm" } });
};

/**
 * Writes out the files of a zip archive that is not compressed. Python's own way is much slower.
 * @param {ArrayBuffer} zip
 * @param {any} files Emscripten's file system.
 */
function unpack(zip, files) {
  const [view, names] = [new DataView(zip), new TextDecoder()];
  for (let at = 0; view.getUint32(at, true) === ZIP_ENTRY.mark; ) {
    const nameSize = view.getUint16(at + ZIP_ENTRY.nameSize, true);
    const size = view.getUint32(at + ZIP_ENTRY.size, true);
    const path = `/site/${names.decode(new Uint8Array(zip, at + ZIP_ENTRY.name, nameSize))}`;
    const start = at + ZIP_ENTRY.name + nameSize + view.getUint16(at + ZIP_ENTRY.extraSize, true);
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    files.writeFile(path, new Uint8Array(zip, start, size), { canOwn: true });
    at = start + size;
  }
}

async function startPython() {
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    ["pyodide.js", "pyodide.asm.js"].map((name) => import(new URL(name, PYTHON).href)),
  );
  const site = fetch(new URL("site.zip", PYTHON)).then((response) => response.arrayBuffer());
  const started = await loadPyodide({ indexURL: PYTHON.href, createPyodideModule });
  build = new Uint32Array(await crypto.subtle.digest("SHA-256", await site)).join("-");
  unpack(await site, started.FS);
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
    .Phone(
      before.kept,
      [...before.chunks.values()].join(""),
      await storedBooks(build).catch(() => ""),
    );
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

/** Stores any newly reckoned books. If that fails, only the next start is slower. */
async function keepTheBooks() {
  const books = phone?.new_books();
  if (books) await storeBooks(build, books);
}

self.onmessage = ({ data }) => {
  queue = queue.then(async () => {
    self.postMessage(await replyTo(data));
    await keepTheBooks().catch(() => {});
  });
};
