// Keeps the app for use with no network. The build puts its version and its files above this line.
// A new version is fetched as soon as it is seen, but served only once the page has asked for it.
const { version, files } = self.BUILD;
const SCOPE = self.registration.scope;
const OWN = `primero ${SCOPE} ${version}`;
const POINTER = `primero ${SCOPE}`;

const inUse = async () => (await caches.match("in-use", { cacheName: POINTER }))?.text();
const use = async (name) => (await caches.open(POINTER)).put("in-use", new Response(name));

async function fetched(name, hash, onBytes) {
  const reader = (await fetch(name, { cache: "no-cache" })).body.getReader();
  const parts = [];
  for (let part = await reader.read(); !part.done; part = await reader.read()) onBytes(parts[parts.push(part.value) - 1].length);
  const body = await new Blob(parts).arrayBuffer();
  const digest = [...new Uint8Array(await crypto.subtle.digest("SHA-256", body))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  const unpackedByTheHost = name.endsWith(".gz") && ["\0as", "PK\x03"].includes(String.fromCharCode(...new Uint8Array(body, 0, 3)));
  if (digest !== hash && !unpackedByTheHost) throw new Error(`${name} is not this version's.`);
  const type = { html: "text/html", js: "text/javascript", css: "text/css", json: "application/json", png: "image/png" }[name.split(".").pop()];
  return new Response(body, { headers: { "content-type": type ?? "application/octet-stream" } });
}

async function install() {
  const [cache, progress] = [await caches.open(OWN), new BroadcastChannel(POINTER)];
  const total = Object.values(files).reduce((sum, [size]) => sum + size, 0);
  let done = 0;
  const onBytes = (size) => progress.postMessage((done += size) / total);
  await Promise.all(Object.entries(files).map(async ([name, [, hash]]) => cache.put(name, await fetched(name, hash, onBytes))));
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
