// Holds the round that is open in the form, with each side's draft and saved tally.

import { draftAt, entryAt, prices, sides } from "../table.js";
import { readValues } from "./values.js";

/** The round and side in the form, the entry that it was filled from, and the sides visited. */
export const open = { round: 0, side: 0, entry: null, seen: new Set() };

export function storedAt(side) {
  return entryAt(open.round, side).tally;
}

/** Returns {tally, errors} for a side's draft, or for its saved count if it has no draft. */
export function typedAt(side) {
  const draft = draftAt(open.round, side);
  return draft ? readValues(prices, draft.values) : { tally: storedAt(side), errors: {} };
}

export function draftedSides() {
  return sides.filter((side) => draftAt(open.round, side));
}

/** Whether a side has an unsaved correction from an earlier visit, not opened since. */
export function isAbandoned(side) {
  return Boolean(draftAt(open.round, side) && storedAt(side) && !open.seen.has(side));
}
