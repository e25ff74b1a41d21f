// Gets the games out of the phone without Python.

import { DATABASE, load } from "./database.js";

const folder = new URL(".", location).href;
const PRIVATE =
  "PRIVATE: this holds the keys to your group. To open it, tap Add games from a copy in any Scorekeeper.";

export function saveFile(file) {
  const link = Object.assign(document.createElement("a"), { download: file.name });
  link.href = URL.createObjectURL(file);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

function inBase64(blocks) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.slice(reader.result.indexOf(",") + 1));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(new Blob(blocks));
  });
}

/** Saves a rescue file (see docs/formats.md), with `label` in its name. */
async function saveAsRescueFile(blocks, games, label) {
  const database = blocks.length ? await inBase64(blocks) : null;
  const text = JSON.stringify({ private: PRIVATE, rescue: 1, database, games });
  saveFile(new File([text], `scorekeeper-PRIVATE-${label}.txt`, { type: "text/plain" }));
}

/** Saves the stored database, with the games that the scripts hold. */
export async function saveRescueFile() {
  const { allRecords, todayHere } = await import("../scoring/store.js");
  const { handOverOf } = await import("../offline/hand_over.js");
  // A browser that has no IndexedDB never had a database.
  const { blocks } = window.indexedDB ? await load(folder) : { blocks: [] };
  await saveAsRescueFile(blocks, handOverOf(allRecords()).games, todayHere());
}

/** Resolves to the name of the database copy that the last migration left, if there is one. */
export async function nameBeforeUpdate() {
  const { state } = await load(folder, "");
  return Object.keys(state.sizes).find((name) => name !== DATABASE);
}

export async function saveFileBeforeUpdate() {
  const { blocks } = await load(folder, await nameBeforeUpdate());
  await saveAsRescueFile(blocks, [], "before-the-update");
}
