// Python's data folder is in memory. This fills it from IndexedDB, and stores its changes there.

import { BLOCK_BYTES, DATABASE, load, save } from "./database.js";

export const DATA = "/data";

function numbersUpTo(bytes, from = 0) {
  const first = Math.floor(from / BLOCK_BYTES);
  return Array.from({ length: Math.ceil(bytes / BLOCK_BYTES) - first }, (_, at) => first + at);
}

function writeDatabase(FS, blocks, size) {
  const file = FS.open(`${DATA}/${DATABASE}`, "w");
  FS.ftruncate(file.fd, size);
  for (const block of blocks) FS.write(file, block, 0, block.length);
  FS.close(file);
}

function readBlocks(FS, name, numbers) {
  const file = FS.open(`${DATA}/${name}`, "r");
  const blocks = numbers.map((number) => {
    const bytes = new Uint8Array(BLOCK_BYTES);
    return [
      name,
      number,
      bytes.slice(0, FS.read(file, bytes, 0, BLOCK_BYTES, number * BLOCK_BYTES)),
    ];
  });
  FS.close(file);
  return blocks;
}

/** Watches writes to the database. Returns a set that collects the numbers of the changed blocks. */
function watchWrites(FS) {
  const written = new Set();
  const write = FS.write;
  FS.write = (file, buffer, offset, length, position, ...rest) => {
    if (file.path === `${DATA}/${DATABASE}`) {
      const start = position ?? file.position;
      for (const number of numbersUpTo(start + length, start)) written.add(number);
    }
    return write(file, buffer, offset, length, position, ...rest);
  };
  return written;
}

/** Resolves to the stored `memory`, and a function `store(memory)` that saves all changes. */
export async function openDataFolder(FS, folder) {
  let { state, blocks } = await load(folder);
  FS.mkdir(DATA);
  if (blocks.length) writeDatabase(FS, blocks, state.sizes[DATABASE]);
  blocks = null;
  const written = watchWrites(FS);
  const sizeOf = (name) => FS.stat(`${DATA}/${name}`).size;

  async function store(memory) {
    if (!written.size && memory === state.memory) return;
    const size = sizeOf(DATABASE);
    // A migration leaves a copy of the old database. Only the latest such copy is stored.
    const copy = FS.readdir(DATA).find((name) => /^scorekeeper-.*\.sqlite3$/.test(name));
    const sizes = { ...(copy ? { [copy]: sizeOf(copy) } : state.sizes), [DATABASE]: size };
    const grown = size === state.sizes[DATABASE] ? [] : numbersUpTo(size, state.sizes[DATABASE]);
    const numbers = [...new Set([...written, ...grown])].filter((at) => at * BLOCK_BYTES < size);
    const changed = readBlocks(FS, DATABASE, numbers).concat(
      copy ? readBlocks(FS, copy, numbersUpTo(sizeOf(copy))) : [],
    );
    const next = { serial: state.serial + 1, memory, sizes };
    try {
      await save(folder, next, changed);
    } catch (error) {
      // If only `memory` changed, ignore the failure, so that a full phone can still show games.
      if (written.size) throw error;
      return;
    }
    state = next;
    written.clear();
    if (copy) FS.unlink(`${DATA}/${copy}`);
  }

  return { memory: state.memory, store };
}
