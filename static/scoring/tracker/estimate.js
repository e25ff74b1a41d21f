// Works out from a side's noted books how far it is from going out, and roughly what it has scored.

import { addUp } from "../../components/typed_numbers.js";
import { countOf, inRound, itemsOf, totalOf } from "../pricing.js";

function booksNoted(prices, lines) {
  return addUp(prices.rows.map((row) => (row.book ? countOf(row, { lines }) : 0)));
}

/** Returns {ready, words}: whether the noted books, `lines`, are enough to go out, in words too. */
export function progressOf(prices, lines, round) {
  const { needs, ready } = inRound(prices.tracker.goals, round);
  const [giver, taker] = prices.tracker.standIn ?? [];
  const noted = (key) => (key === "books" ? booksNoted(prices, lines) : (lines?.[key] ?? 0));
  const spare = Math.max(noted(giver) - (needs.find(({ key }) => key === giver)?.count ?? 0), 0);
  const gap = ({ key, count }) => Math.max(count - noted(key) - (key === taker ? spare : 0), 0);
  const more = (need) =>
    gap(need) > 1 ? `${gap(need)} more ${need.many}` : `one more ${need.one}`;
  const missing = needs.filter(gap).map(more);
  if (!missing.length) return { ready: true, words: ready };
  const have = needs.map((need) => `${need.label} ${need.count - gap(need)} of ${need.count}`);
  const list = [missing.slice(0, -1).join(", "), missing.at(-1)].filter(Boolean).join(" and ");
  return { ready: false, words: [...have, `needs ${list}`].join(" · ") };
}

/** Estimates a side's points from its notes, adding the cards that usually come with each book. */
export function estimateOf(prices, lines, round) {
  const cards = booksNoted(prices, lines) * prices.tracker.cardsABook;
  return totalOf(itemsOf(prices, { lines, cards }, round));
}
