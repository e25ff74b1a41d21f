// Stores values in localStorage. If the browser refuses, they are kept until the page closes.

const PREFIX = `scorekeeper${editionMark()}.`;
const unstored = new Map();

/**
 * Returns a suffix for this pocket edition's key prefix, since editions can share one origin. The
 * first edition to open gets none, so that it finds what release 1.0 stored.
 */
function editionMark() {
  const shell = window.frameElement?.ownerDocument ?? document;
  if (!shell.querySelector("iframe[name=app]")) return "";
  const folder = new URL(".", shell.URL).pathname;
  try {
    localStorage["scorekeeper first edition"] ??= folder;
    return localStorage["scorekeeper first edition"] === folder ? "" : ` ${folder}`;
  } catch {
    return "";
  }
}

export function recall(key) {
  try {
    return unstored.has(key) ? unstored.get(key) : JSON.parse(localStorage.getItem(PREFIX + key));
  } catch {
    return null;
  }
}

/** Stores a value, or deletes it if it is null. Returns whether the browser stored it. */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unstored.delete(key);
    return true;
  } catch {
    unstored.set(key, value);
  }
}

/** Returns the stored keys that start with this prefix, with the prefix removed. */
export function keysOf(prefix) {
  const keys = new Set(unstored.keys());
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(PREFIX)) keys.add(key.slice(PREFIX.length));
    }
  } catch {
    // Storage is switched off.
  }
  const isWanted = (key) => key.startsWith(prefix) && unstored.get(key) !== null;
  return [...keys].filter(isWanted).map((key) => key.slice(prefix.length));
}

export function recallAll(prefix) {
  return keysOf(prefix)
    .map((key) => recall(prefix + key))
    .filter(Boolean);
}

/** Whether the browser refused to store a count or a draft, so that only this page has it. */
export function hasUnstoredCounts() {
  return [...unstored.keys()].some((key) => /^(change|draft)/.test(key) && unstored.get(key));
}
