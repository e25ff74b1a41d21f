// Finds likely miscounts without the app. scorekeeper/game/miscounts/questions.py does the same.

import { addUp } from "../../components/typed_numbers.js";
import { countOf, itemsOf, totalOf } from "../pricing.js";

/** Returns {text, field} for each row where the notes, `lines`, show more than the tally. */
export function againstNotes(prices, tally, lines, round) {
  if (!tally || !lines || "total" in tally) return [];
  if (typeof tally.lines === "number") {
    const items = itemsOf(prices, { ...tally, lines }, round);
    const worth = totalOf(items.filter((item) => item.part === "lines"));
    const text = `What was noted during play comes to ${worth} points, and this has ${tally.lines}.`;
    return tally.lines < worth ? [{ text, field: "lines" }] : [];
  }
  return prices.rows.flatMap((row) => {
    const [noted, counted] = [countOf(row, { lines }), countOf(row, tally)];
    if (noted <= counted) return [];
    const text = `${row.label}: ${noted} noted during play, but ${counted} counted.`;
    return { text, field: `lines.${row.key}` };
  });
}

/** Whether a tally has many cards but no book. That is possible, so it is only asked about. */
export function mayHaveSkippedBooks(prices, tally) {
  const { manyCards } = prices.tracker;
  if (!manyCards || !tally || tally.lines > 0) return false;
  if (prices.rows.some((row) => row.book && countOf(row, tally))) return false;
  const cards = addUp(Object.values(tally.melded ?? {}));
  return cards >= manyCards.count || (tally.cards ?? tally.melded) >= manyCards.points;
}
