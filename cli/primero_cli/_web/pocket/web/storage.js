// The only copy of the phone's hands, in IndexedDB: chunks of a backup's lines, and one record beside them.
const finished = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

async function inTransaction(mode, work) {
  const opening = indexedDB.open("primero", 1);
  opening.onupgradeneeded = () => ["chunks", "kept"].forEach((name) => opening.result.createObjectStore(name));
  const database = await finished(opening); // Each time, since a phone may close one that is kept open.
  try {
    const transaction = database.transaction(["chunks", "kept"], mode, { durability: "strict" });
    const over = new Promise((resolve) => (transaction.oncomplete = transaction.onabort = resolve));
    const result = await work(transaction.objectStore("chunks"), transaction.objectStore("kept")).catch((error) => {
      if (!transaction.error) transaction.abort();
      throw error;
    });
    if ((await over).type === "abort") throw transaction.error ?? new Error("The write was given up.");
    return result;
  } finally {
    database.close();
  }
}

export const stored = () => inTransaction("readonly", async (chunks, kept) => {
  const [lines, record] = await Promise.all([finished(chunks.getAll()), finished(kept.get("kept"))]);
  return { lines: lines.join(""), kept: record ?? "" };
});

// `after` is how many events there must be already, so that nothing is ever written over.
export const store = ({ chunks: changed, kept: record, after }) => inTransaction("readwrite", async (chunks, kept) => {
  if (JSON.parse((await finished(kept.get("kept"))) ?? '{"events": 0}').events !== after) throw new Error("Another window has written here.");
  for (const [start, lines] of changed) chunks.put(lines, start);
  kept.put(record, "kept");
});

// A backup that needs no Python, for when that cannot start.
export async function rescued() {
  const { lines } = await stored();
  return lines.replace("}\n", `,"total":${lines.split("\n").length - 1}}\n`);
}
