// Runs Primero's Python. No answer leaves here until all that it changed has been stored.
import { store, stored } from "./storage.js";

const PYTHON = new URL("../python/", import.meta.url);
const plainFetch = self.fetch.bind(self);
let pyodide, phone;
let queue = Promise.resolve();

// The large files are packed, since not every host would compress them. Some hosts unpack them.
self.fetch = async (address, options) => {
  if (!/\.(wasm|zip)$/.test(`${address}`)) return plainFetch(address, options);
  const file = await (await plainFetch(`${address}.gz`)).blob();
  const isPacked = new Uint8Array(await file.slice(0, 1).arrayBuffer())[0] === 0x1f;
  const body = isPacked ? file.stream().pipeThrough(new DecompressionStream("gzip")) : file;
  return new Response(body, { headers: { "content-type": "application/wasm" } });
};

async function startPython() {
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(["pyodide.js", "pyodide.asm.js"].map((name) => import(new URL(name, PYTHON).href)));
  const site = fetch(new URL("site.zip", PYTHON)).then((response) => response.arrayBuffer());
  const started = await loadPyodide({ indexURL: PYTHON.href, createPyodideModule });
  started.unpackArchive(await site, "zip", { extractDir: "/site" });
  started.runPython("import sys; sys.path.insert(0, '/site')");
  return started;
}

class StorageFault extends Error {}

const plainly = (error) => {
  const why = error.name === "QuotaExceededError" ? "The phone's storage is full. Free some space." : `The phone refused its storage (${error.message})`;
  throw new StorageFault(`Not saved. ${why}`);
};

async function answerTo({ path, parameters, body }) {
  pyodide ??= await startPython();
  if (!phone) {
    const { kept, lines } = await stored().catch(plainly);
    phone = pyodide.pyimport("primero_cli._web.pocket.phone").Phone(kept, lines);
  }
  const given = pyodide.toPy(new Uint8Array(body));
  const bytes = given.tobytes();
  try {
    const answer = phone.answer(path, JSON.stringify(parameters), bytes);
    const changes = JSON.parse(phone.unsaved());
    if (changes) await store(changes).catch(plainly);
    return { answer, changed: Boolean(changes) };
  } finally {
    given.destroy();
    bytes.destroy();
  }
}

async function reply(request) {
  try {
    self.postMessage({ id: request.id, ...(await answerTo(request)) });
  } catch (error) {
    phone = null; // What is in memory may be ahead of what is stored, so that is read again.
    const cause = `${error.message}`.trim().split("\n").pop();
    const why = error instanceof StorageFault ? error.message : `Not saved, because of a fault in Primero: ${cause}`;
    self.postMessage({ id: request.id, answer: JSON.stringify({ error: why }) });
  }
}

self.onmessage = ({ data }) => (queue = queue.then(() => reply(data)));
