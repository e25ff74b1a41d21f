// Applies a phone's changes to a game's description (scorekeeper/game/description.py).
// A change is a save, {round, side, operation, replaces, tally, deal}, or has `set`: new fields.

import { standingsOf } from "./pricing.js";
import { seatsOf } from "./seats.js";

/** Whether a save notes books or bonuses. With neither a tally nor notes, it clears a count. */
export function isNote({ tally, deal }) {
  return !tally && Boolean(deal);
}

export function samePlace(one, other) {
  return one.round === other.round && one.side === other.side;
}

export function countAt(game, place) {
  return game.counts.find((count) => samePlace(count, place));
}

/** Returns a count's operation id, with those of the saves that it matches or has replaced. */
function operationsOf(count) {
  return count ? [count.operation, ...(count.aliases ?? []), ...(count.earlier ?? [])] : [];
}

/** Returns the counts in the game `ours` that the game `theirs` neither holds nor has replaced. */
export function countsMissing(ours, theirs) {
  const isKnown = (count) => operationsOf(countAt(theirs, count)).includes(count.operation);
  return ours.counts.filter((count) => !isKnown(count));
}

function withSave(game, { round, side, operation, tally, deal = null }) {
  const old = countAt(game, { round, side });
  const earlier = operationsOf(old);
  const others = game.counts.filter((count) => count !== old);
  return { ...game, counts: [...others, { round, side, operation, tally, deal, earlier }] };
}

/** Returns the game with an amendment applied. It is dated, because a merge keeps the later one. */
function withAmendment(game, { set, order }) {
  const kind = "sides" in set ? "seating" : Object.keys(set)[0];
  // Date the change after the last one that this phone saw, even if its clock is behind.
  const at = Math.max(order, (Date.parse(game.changed?.[kind]) || 0) + 1);
  return { ...game, ...set, changed: { ...game.changed, [kind]: new Date(at).toISOString() } };
}

/** Returns the game with its changes applied, except notes on a counted side, and late counts. */
export function asShown(game, changes) {
  const apply = (shown, change) => {
    if (change.set) return change.refusal ? shown : { ...shown, ...change.set };
    const { clash, round } = change;
    const isLate = (game.final_only && round > 1) || clash?.final_totals || clash?.ended;
    const isOutranked = isNote(change) && countAt(shown, change)?.tally;
    return isLate || isOutranked ? shown : withSave(shown, change);
  };
  return changes.reduce(apply, game);
}

/**
 * Applies changes to a game that will be sent whole, and returns {game, included}. A save is left
 * out if it was made without seeing the count that it would replace, so that the app asks about it.
 */
export function asSent(base, changes) {
  let game = base;
  const included = [];
  for (const change of changes) {
    if (change.set && "deleted" in change.set) continue;
    const old = countAt(game, change);
    const buildsOnIt = !old || old.operation === change.replaces || (isNote(old) && change.tally);
    if (!buildsOnIt || (isNote(change) && old?.tally)) continue;
    game = change.set ? withAmendment(game, change) : withSave(game, change);
    included.push(change);
  }
  return { game, included };
}

/** Returns the kit's price list for the number of players who are still in the game. */
export function pricesFor(kit, { sides, left_after, final_only }) {
  const stays = (_, side) => !Number.isInteger(left_after?.[side]);
  const seated = Math.max(seatsOf(sides.filter(stays)).length, 2);
  const tables = Object.entries(kit.tables).filter(([size]) => size <= seated);
  const prices = Object.assign({}, ...tables.map(([, changes]) => changes));
  if (!final_only) return { ...prices, sumLabel: "This round" };
  const parts = prices.parts.map(([part, label]) => [
    part,
    part === "total" ? "Whole game" : label,
  ]);
  return { ...prices, parts, sumLabel: "Total" };
}

export function standingsFor(prices, game) {
  const length = Math.max(0, ...game.counts.map((count) => count.round));
  const tallies = (_, index) =>
    game.sides.map((_, side) => countAt(game, { round: index + 1, side })?.tally ?? null);
  const rounds = Array.from({ length }, tallies);
  return standingsOf(prices, game.sides.length, rounds, game.ended, game.left_after ?? []);
}
