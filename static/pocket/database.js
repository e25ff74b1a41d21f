// The lasting copy of the phone's database: its files in IndexedDB, cut into blocks, so that a
// save writes only the blocks that it changed. Later releases must keep reading this shape:
//   blocks, [file name, number]: BLOCK_BYTES of the file
//   state, "state": {serial, memory, sizes: {file name: bytes}}

export const BLOCK_BYTES = 32768;
export const DATABASE = "scorekeeper.sqlite3";

const SPARE_BYTES = 512 * 1024;

/** Thrown when another tab has written to the database since this one read it. */
export class Overtaken extends Error {}

function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Runs `work` in one transaction, and resolves once that is on disk. */
async function inTransaction(folder, mode, work) {
  // One person's sites can share an origin, so each folder has a database of its own.
  const opening = indexedDB.open(`scorekeeper ${new URL(folder).pathname}`, 1);
  opening.onupgradeneeded = () => {
    for (const name of ["blocks", "state"]) opening.result.createObjectStore(name);
  };
  // Opened each time, since Safari drops the connections of a page that has been in the background.
  const database = await resultOf(opening);
  const transaction = database.transaction(["blocks", "state"], mode, { durability: "strict" });
  database.close();
  const committed = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const worked = work(transaction.objectStore("blocks"), transaction.objectStore("state"));
  worked.catch(() => transaction.error || transaction.abort());
  return (await Promise.all([worked, committed]))[0];
}

function blocksOf(name, from = 0) {
  return IDBKeyRange.bound([name, from], [name, Number.POSITIVE_INFINITY]);
}

async function stateIn(store) {
  return (await resultOf(store.get("state"))) ?? { serial: 0, memory: "{}", sizes: {} };
}

/** Resolves to the stored `state` record, and to the named file as a list of blocks. */
export function load(folder, name = DATABASE) {
  return inTransaction(folder, "readonly", async (blocks, store) => ({
    state: await stateIn(store),
    blocks: await resultOf(blocks.getAll(blocksOf(name))),
  }));
}

/** Stores `changed`, a list of [file name, number, bytes], with the next state: all or nothing. */
export function save(folder, state, changed) {
  return inTransaction(folder, "readwrite", async (blocks, store) => {
    const before = await stateIn(store);
    if (before.serial !== state.serial - 1) throw new Overtaken();
    for (const name of Object.keys(before.sizes)) {
      blocks.delete(blocksOf(name, Math.ceil((state.sizes[name] ?? 0) / BLOCK_BYTES)));
    }
    for (const [name, number, bytes] of changed) blocks.put(bytes, [name, number]);
    store.put(state, "state");
  });
}

/** Resolves to whether the browser would store an ordinary change now. */
export async function hasRoom(folder) {
  // Random, because browsers compress what they store.
  const chunk = () => crypto.getRandomValues(new Uint8Array(BLOCK_BYTES));
  const spare = Array.from({ length: SPARE_BYTES / BLOCK_BYTES }, chunk);
  try {
    await inTransaction(folder, "readwrite", async (_, store) => store.put(spare, "spare"));
    await inTransaction(folder, "readwrite", async (_, store) => store.delete("spare"));
    return true;
  } catch {
    return false;
  }
}
