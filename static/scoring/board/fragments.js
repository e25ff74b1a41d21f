// Fetches the parts of the scoreboard that the app draws: the codes for joining, and the story.

import { find } from "../../components/elements.js";
import { connection } from "../live.js";
import { home, table } from "../table.js";

// How often the codes are fetched. Each fetch renews them, well before they would expire.
const CODES_FRESH_MS = 60000;

const fetched = new WeakMap();
let codesInSight;
let codesDue;

/** Fills an element with the HTML at an address. Returns whether the app answered. */
export async function fetchInto(place, address) {
  try {
    const response = await fetch(address, { redirect: "error" });
    // The app's own markup, with every name in it already escaped.
    const markup = response.ok && (await response.text());
    // Replace the HTML only if it changed, so that a screen reader keeps its place.
    if (markup && markup !== fetched.get(place)) place.innerHTML = markup;
    fetched.set(place, markup);
    return true;
  } catch {
    return false;
  }
}

/** Fetches the codes for joining, but only while they are in sight, so that unseen codes expire. */
export async function drawCodes() {
  if (!codesInSight || !table.id || document.hidden || connection.lost) return;
  if (Date.now() < codesDue) return;
  codesDue = Date.now() + CODES_FRESH_MS;
  const address = `${home}/invite/${find("#count") ? "score" : "watch"}`;
  if (!(await fetchInto(find(".codes"), address))) codesDue = 0;
}

export function startCodes() {
  const codes = find(".codes");
  [codesInSight, codesDue] = [false, 0];
  new IntersectionObserver((changes) => {
    if (!codes.isConnected) return;
    codesInSight = changes.at(-1).isIntersecting;
    drawCodes();
  }).observe(codes);
}
