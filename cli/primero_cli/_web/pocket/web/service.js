// Keeps the app for use with no network. The build puts its version and its files above this line.
// A new version is fetched as soon as it is seen, but served only once the page has asked for it.
const { version, files } = self.BUILD;
const SCOPE = self.registration.scope;
const OWN = `primero ${SCOPE} ${version}`;
const POINTER = `primero ${SCOPE}`;
const TYPES = { html: "text/html", js: "text/javascript", css: "text/css", json: "application/json", png: "image/png", wasm: "application/wasm" };
const UNPACKED_MARKS = ["\0as", "PK\x03"]; // Some hosts unpack a .gz file themselves.

const inUse = async () => (await caches.match("in-use", { cacheName: POINTER }))?.text();
const use = async (name) => (await caches.open(POINTER)).put("in-use", new Response(name));

// Fetches a file, checks that it is this version's, and gives it unpacked.
async function fetched(name, hash, onBytes) {
  const reader = (await fetch(name, { cache: "no-cache" })).body.getReader();
  const parts = [];
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    parts.push(part.value);
    onBytes(part.value.length);
  }
  const file = new Blob(parts);
  const bytes = await file.arrayBuffer();
  const isPacked = name.endsWith(".gz");
  if (isPacked && UNPACKED_MARKS.includes(String.fromCharCode(...new Uint8Array(bytes, 0, 3)))) return file;
  const digest = [...new Uint8Array(await crypto.subtle.digest("SHA-256", bytes))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  if (digest !== hash) throw new Error(`${name} is not this version's.`);
  return isPacked ? new Response(file.stream().pipeThrough(new DecompressionStream("gzip"))).blob() : file;
}

// Keeps a file unpacked, so that no start has to unpack it, and a browser can keep its compiled code.
async function keep(cache, name, hash, onBytes) {
  const plainName = name.replace(/\.gz$/, "");
  const type = TYPES[plainName.split(".").pop()] ?? "application/octet-stream";
  await cache.put(plainName, new Response(await fetched(name, hash, onBytes), { headers: { "content-type": type } }));
}

async function install() {
  const [cache, progress] = [await caches.open(OWN), new BroadcastChannel(POINTER)];
  const total = Object.values(files).reduce((sum, [size]) => sum + size, 0);
  let done = 0;
  const onBytes = (size) => progress.postMessage((done += size) / total);
  await Promise.all(Object.entries(files).map(([name, [, hash]]) => keep(cache, name, hash, onBytes)));
  if (!(await inUse())) await use(OWN);
  await self.skipWaiting();
}

async function answer(request) {
  const name = new URL(request.url).pathname.endsWith("/") ? "index.html" : request.url;
  return (await caches.match(name, { cacheName: (await inUse()) ?? OWN, ignoreSearch: true })) ?? fetch(request);
}

// Says whether a newer version is ready, and changes to it if `apply` is set.
async function update(apply) {
  const isReady = (await inUse()) !== OWN;
  if (isReady && apply) {
    await use(OWN);
    for (const name of await caches.keys()) if (name.startsWith(`${POINTER} `) && name !== OWN && !self.registration.installing) await caches.delete(name);
  }
  return isReady;
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
self.addEventListener("message", (event) => event.waitUntil(update(event.data).then((ready) => event.ports[0].postMessage(ready))));
