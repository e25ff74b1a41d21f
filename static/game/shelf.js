// What the phone keeps. Where the browser won't store it, it lasts as long as the page.

const SHELF = "scorekeeper.";
const unstored = new Map();

export function recall(key) {
  try {
    return unstored.has(key) ? unstored.get(key) : JSON.parse(localStorage.getItem(SHELF + key));
  } catch {
    return null;
  }
}

/** Null takes it off the shelf. */
export function shelve(key, value) {
  try {
    if (value === null) localStorage.removeItem(SHELF + key);
    else localStorage.setItem(SHELF + key, JSON.stringify(value));
    unstored.delete(key);
  } catch {
    unstored.set(key, value);
  }
}

export function recallAll(prefix) {
  const keys = new Set(unstored.keys());
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(SHELF)) keys.add(key.slice(SHELF.length));
    }
  } catch {
    // Storage is switched off.
  }
  const wanted = [...keys].filter((key) => key.startsWith(prefix));
  return wanted.map(recall).filter(Boolean);
}

/** Whether something would be lost with the page. */
export function shelfIsShaky() {
  return [...unstored.keys()].some((key) => /^(unsent|draft)/.test(key) && unstored.get(key));
}
