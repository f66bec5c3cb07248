// The only copy of the phone's hands, in IndexedDB: chunks of a backup's lines, and one record.

/** @typedef {{ kept: string, chunks: Map<number, string> }} Contents */
/** @typedef {{ kept: string, chunks: Array<[number, string]>, after: number }} Changes */

const FOLDER = new URL("..", import.meta.url).pathname;
const OF_THIS_FOLDER = `primero ${FOLDER}`;
const OF_THE_FIRST_FOLDER = "primero"; // Release 1.2 used it for every folder of a site.
const PATIENCE = 15_000; // Safari's storage may never answer, once the app has been in the background.

/** @type {<Result>(request: IDBRequest<Result>) => Promise<Result>} */
const finished = (request) =>
  new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error("The storage does not answer.")), PATIENCE);
    request.onsuccess = request.onerror = () => {
      clearTimeout(timer);
      if (request.error) reject(request.error);
      else resolve(request.result);
    };
  });

/**
 * @template Result
 * @param {string} name
 * @param {IDBTransactionMode} mode
 * @param {(chunks: IDBObjectStore, kept: IDBObjectStore) => Promise<Result>} work
 */
async function inTransaction(name, mode, work) {
  const opening = indexedDB.open(name, 1);
  opening.onupgradeneeded = () =>
    ["chunks", "kept"].forEach((one) => opening.result.createObjectStore(one));
  const database = await finished(opening); // Each time, since a phone may close one that is kept open.
  try {
    const transaction = database.transaction(["chunks", "kept"], mode, { durability: "strict" });
    /** @type {Promise<Event>} */
    const over = new Promise((resolve) => (transaction.oncomplete = transaction.onabort = resolve));
    const result = await work(
      transaction.objectStore("chunks"),
      transaction.objectStore("kept"),
    ).catch((error) => {
      if (!transaction.error) transaction.abort();
      throw error;
    });
    if ((await over).type === "abort")
      throw transaction.error ?? new Error("The write was given up.");
    return result;
  } finally {
    database.close();
  }
}

/** Finds the name of this copy's database and lock. Two folders of one site never share one. */
async function findTheName() {
  /** @type {(_: IDBObjectStore, kept: IDBObjectStore) => Promise<number>} */
  const records = (_, kept) => finished(kept.count());
  if (await inTransaction(OF_THIS_FOLDER, "readonly", records)) return OF_THIS_FOLDER;
  const scope = `primero ${new URL(FOLDER, location.href)}`;
  const apps = ((await self.caches?.keys()) ?? []).filter((name) => name.startsWith("primero "));
  const own = apps.filter((name) => name === scope || name.startsWith(`${scope} `));
  const wasInstalled = own.length > 0;
  const first = await inTransaction(OF_THE_FIRST_FOLDER, "readwrite", async (_, kept) => {
    const folder =
      (await finished(kept.get("folder"))) ?? ((wasInstalled || !apps.length) && FOLDER);
    if (folder) kept.put(folder, "folder");
    return folder;
  });
  if (first === FOLDER) return OF_THE_FIRST_FOLDER;
  const shared = wasInstalled ? await stored(OF_THE_FIRST_FOLDER) : null;
  await inTransaction(OF_THIS_FOLDER, "readwrite", async (chunks, kept) => {
    if (await records(chunks, kept)) return; // Another window was quicker.
    for (const [start, lines] of shared?.chunks ?? []) chunks.put(lines, start);
    kept.put(shared?.kept ?? "", "kept");
  });
  return OF_THIS_FOLDER;
}

let found = "document" in self ? "" : /** @type {any} */ (self).name; // A worker is given it as its own name.
export const ownName = async () => (found ||= await findTheName());

/** @type {(name?: string) => Promise<Contents>} */
export const stored = async (name) =>
  inTransaction(name ?? (await ownName()), "readonly", async (chunks, kept) => {
    const [starts, lines, record] = await Promise.all([
      finished(chunks.getAllKeys()),
      finished(chunks.getAll()),
      finished(kept.get("kept")),
    ]);
    return {
      kept: record ?? "",
      chunks: new Map(starts.map((start, place) => [Number(start), lines[place]])),
    };
  });

/**
 * Stores changes that follow on from what is stored, so that nothing is ever written over.
 * @param {Changes} changes
 * @param {Contents} before All that should be there. If the phone has wiped it, it is put back.
 */
export const store = async (changes, before) =>
  inTransaction(await ownName(), "readwrite", async (chunks, kept) => {
    const record = await finished(kept.get("kept"));
    if (record && JSON.parse(record).events !== changes.after)
      throw new Error("Another window has written here.");
    for (const [start, lines] of [...(record ? [] : before.chunks), ...changes.chunks])
      chunks.put(lines, start);
    kept.put(changes.kept, "kept");
  });

/**
 * Gives the evenings' results that this `build` of the app has stored, or "". Another build may
 * reckon them otherwise.
 * @type {(build: string) => Promise<string>}
 */
export const storedBooks = async (build) =>
  inTransaction(await ownName(), "readonly", async (_, kept) => {
    const record = await finished(kept.get("books"));
    return record?.build === build ? record.books : "";
  });

/** @type {(build: string, books: string) => Promise<void>} */
export const storeBooks = async (build, books) =>
  inTransaction(await ownName(), "readwrite", async (_, kept) => {
    kept.put({ build, books }, "books");
  });

/** Makes a backup that needs no Python, for when that cannot start. */
export async function rescued() {
  const { kept, chunks } = await stored();
  const lines = [...chunks.values()].join("");
  const { phone } = JSON.parse(kept || "{}");
  return lines.replace("}\n", `,"total":${lines.split("\n").length - 1},"from":"${phone}"}\n`);
}
