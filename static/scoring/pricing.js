// Scores tallies and games by a kit's price list. The app's score is the one that counts, and
// test_live_total.py checks that this file agrees with game/scoring.py and game/standings.py.

import { addUp } from "../components/typed_numbers.js";

export function inRound(values, round) {
  return values[Math.min(round, values.length) - 1];
}

export function countOf(row, tally) {
  const counts = Object(tally[row.part]);
  const keys = (row.keys ?? [row.key]).filter((key) => Object.hasOwn(counts, key));
  const count = addUp(keys.map((key) => counts[key]));
  return row.yes ? Math.min(count, 1) : count;
}

/** Counts a tally's books: those whose keys are in `kinds`, or all of them. */
function booksIn(prices, tally, kinds) {
  const counts = (row) => row.book && (!kinds || kinds.includes(row.key));
  return addUp(prices.rows.filter(counts).map((row) => countOf(row, tally)));
}

function hasCards(prices, tally) {
  const counted = (row) => row.part === "melded" && countOf(row, tally) * row.points[0] > 0;
  return tally.cards !== undefined || tally.melded > 0 || prices.rows.some(counted);
}

export function lacksCards(prices, tally) {
  const counted = hasCards(prices, tally) || Object.values(tally.melded ?? {}).some(Boolean);
  return (tally.lines > 0 || booksIn(prices, tally) > 0) && !counted && prices.cardsScore;
}

/** Counts what a tally has of `key`, which is a line's key, "books" or "melded". */
function holding(prices, tally, key, kinds) {
  if (key === "books") return booksIn(prices, tally, kinds);
  if (key === "melded") return +(booksIn(prices, tally) > 0 || hasCards(prices, tally));
  const line = prices.rows.find((row) => row.part === "lines" && row.key === key);
  return countOf(line, tally);
}

function holdsAny(prices, tally, keys) {
  return keys.some((key) => holding(prices, tally, key));
}

function meets(prices, tally, needs, kinds) {
  return Object.entries(needs).every(([key, least]) => holding(prices, tally, key, kinds) >= least);
}

function rowItems(prices, tally, round, row) {
  const count = countOf(row, tally);
  if (!count) return [];
  const price = row.instead && holdsAny(prices, tally, row.instead.given) ? row.instead : row;
  const points = count * inRound(price.points, round);
  const extra = row.extra && count >= row.extra.at ? row.extra.points : 0;
  const sign = points + extra > 0 && !meets(prices, tally, row.unless ?? {}) ? -1 : 1;
  const items = [{ part: row.part, label: row.label, count, points: sign * points }];
  if (extra) items.push({ part: row.part, label: row.extra.label, points: sign * extra });
  return items;
}

function ownItems(prices, tally, round, [part, label]) {
  if (typeof tally[part] === "number") {
    return [{ part, label, points: part === "left" ? -tally[part] : tally[part] }];
  }
  const rows = prices.rows.filter((row) => row.part === part);
  return rows.flatMap((row) => rowItems(prices, tally, round, row));
}

function closingItems(prices, tally, own, { part, label, points, needs, kinds, given }) {
  if (needs) {
    const earned = typeof tally[part] !== "number" && meets(prices, tally, needs, kinds);
    return earned ? [{ part, label, points }] : [];
  }
  const refund = -totalOf(own);
  return refund && holdsAny(prices, tally, given) ? [{ part, label, points: refund }] : [];
}

export function itemsOf(prices, tally, round) {
  return prices.parts.flatMap(([part, label]) => {
    const own = ownItems(prices, tally, round, [part, label]);
    const closing = prices.closing.filter((each) => each.part === part);
    return [...own, ...closing.flatMap((each) => closingItems(prices, tally, own, each))];
  });
}

export function totalOf(items) {
  return addUp(items.map((item) => item.points));
}

export function pointsOf(prices, tally, round) {
  return totalOf(itemsOf(prices, tally, round));
}

function minimumFor(prices, round, totalBefore) {
  const steps = prices.minimum.by_score;
  if (!steps) return inRound(prices.minimum.by_round, round);
  return (steps.filter((step) => !(step.from > totalBefore)).pop() ?? steps[0]).points;
}

/**
 * Scores a game. Each of `rounds` has a tally or null for each side, and `leftAfter` each side's
 * last round or null. In the result, `begun` is the last round with a count, and `next` the first
 * that is incomplete. `playedOut` says that the last round or the target was reached.
 */
export function standingsOf(prices, sides, rounds, ended, leftAfter = []) {
  const staying = [...Array(sides).keys()].filter((side) => !Number.isInteger(leftAfter[side]));
  const leadersBy = (totals) =>
    staying.filter((side) => staying.every((other) => totals[side] >= totals[other]));
  const { end, most } = prices;
  const running = [Array(sides).fill(0)];
  let [complete, begun, tieBreaks, due, over] = [0, 0, 0, false, false];
  const scores = rounds.map((tallies, index) => {
    const round = index + 1;
    const row = tallies.map((tally) => tally && pointsOf(prices, tally, round));
    const totals = running[index].map((total, side) => total + (row[side] ?? 0));
    running.push(totals);
    if (tallies.some(Boolean)) [begun, over] = [round, false];
    const isDone = (tally, side) => tally || round > (leftAfter[side] ?? round);
    if (complete === index && tallies.every(isDone)) {
      const leaders = leadersBy(totals);
      complete = round;
      if (due) tieBreaks += 1;
      due ||= round === end.rounds || totals[leaders[0]] >= end.target;
      over = (due && (leaders.length === 1 || tieBreaks >= end.tieBreaks)) || round === most.rounds;
    }
    return row;
  });
  const totals = running.at(-1);
  return {
    scores,
    totals,
    begun,
    next: complete + 1,
    playedOut: (due || over) && begun <= complete,
    finished: ended || over || staying.length < 2,
    leaders: leadersBy(totals),
    minimums: (round) =>
      (running[round - 1] ?? totals).map((total) => minimumFor(prices, round, total)),
  };
}
