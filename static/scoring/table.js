// Holds the open game as this phone knows it: the app's last copy, with unsent changes applied.

import { appPathOf } from "../components/addresses.js";
import { recall, remember } from "../components/storage.js";
import { hasRoomForAGame } from "../offline/room.js";
import { asShown, countAt, isNote, pricesFor, samePlace, standingsFor } from "./description.js";
import { namesOf, seatsOf } from "./seats.js";
import * as store from "./store.js";

export let gameId;
// The path of the game's scoreboard.
export let home;
export let kit;
export let prices;
export let names;
// The sides' numbers, from 0.
export let sides;
export const table = {};
let record;

export function openGame(uid) {
  [gameId, kit] = [uid, null];
  rescore();
  table.seenEnded = Boolean(table.game.ended);
}

/** Reads the open game from the store and scores it again. Another tab may have changed it. */
export function rescore() {
  record = store.recordOf(gameId) ?? record;
  if (kit?.digest !== record.digest) kit = store.kitOf(record) ?? kit;
  const changes = store.changesOf(gameId);
  const game = asShown(record.game, changes);
  const { id, version, role, facts, problem } = record;
  prices = pricesFor(kit, game);
  [home, names, sides] = [store.addressOf(record), namesOf(game.sides), [...game.sides.keys()]];
  const standings = standingsFor(prices, game);
  // Once any side has counted a round, the next round is the one being played.
  const onTable = Math.min(standings.begun + 1, prices.end.rounds ?? prices.most.rounds);
  standings.playing = Math.max(standings.next, onTable);
  const waiting = changes.filter((change) => !change.set);
  Object.assign(table, { id, version, role, game, facts, problem, waiting, standings });
}

/** Returns the path of a link or location, with the query if that is what names the game. */
export function pathOf(link) {
  return appPathOf(link) + (link.search.startsWith("?game=") ? link.search : "");
}

export function placeOf(round, side) {
  return `${home}/rounds/${round}/sides/${side}`;
}

export function formPathOf(round, side) {
  return `${placeOf(round, side)}/count`;
}

export function waitingAt(round, side) {
  return table.waiting.filter((save) => samePlace(save, { round, side }));
}

/** Returns the sides that have not left before this round. */
export function sidesIn(round) {
  return sides.filter((side) => round <= (table.game.left_after?.[side] ?? round));
}

export function toCount(round) {
  return sidesIn(round).filter((side) => !entryAt(round, side).tally);
}

/** Returns [side, minimum] for each side in a round. The minimum is null if it isn't known yet. */
export function needsIn(round) {
  const { minimums, next } = table.standings;
  const earlier = Array.from({ length: prices.minimum.by_score ? round - next : 0 });
  const unknown = earlier.flatMap((_, index) => toCount(next + index));
  const minimumOf = (side) => (unknown.includes(side) ? null : minimums(round)[side]);
  return sidesIn(round).map((side) => [side, minimumOf(side)]);
}

export function entryAt(round, side) {
  const { operation = null, tally = null, deal } = countAt(table.game, { round, side }) ?? {};
  const isWaiting = table.waiting.some((save) => save.operation === operation);
  const warnings = isWaiting ? undefined : table.facts.warnings?.[`${round}.${side}`];
  // A game that was never sent has one notice for all its counts, so they aren't marked singly.
  return { revision: operation, tally, deal, warnings, unsent: isWaiting && Boolean(table.id) };
}

function queue(change) {
  // Another tab may have deleted this game or its kit to make room.
  if (!store.recordOf(gameId)) remember(`game.${gameId}`, record);
  if (!store.kitOf(record)) store.keepKit(kit);
  store.addChange(gameId, change);
}

/** Returns a different count that another tab saved first, if the game is only on this phone. */
function clashHere(save) {
  const { revision, tally } = entryAt(save.round, save.side);
  const differs = tally && JSON.stringify(tally) !== JSON.stringify(save.tally);
  if (!table.id && differs && revision !== save.replaces && !isNote(save))
    return { revision, tally };
}

function saveOf(round, side, replaces, tally, deal, add) {
  return { round, side, replaces, tally, deal, add, form: kit.form, in_play: !table.seenEnded };
}

export function queueSave(round, side, replaces, tally, deal, add) {
  rescore();
  // Drop any save that the app refused, and those after it, so that this one isn't based on them.
  const stuck = waitingAt(round, side);
  const refused = stuck.findIndex((save) => save.refusal);
  const dropped = refused < 0 ? [] : stuck.slice(refused);
  const base = dropped.length ? dropped[0].replaces : replaces;
  const save = saveOf(round, side, base, tally, deal, add);
  queue({ ...save, clash: clashHere(save) });
  for (const each of dropped) store.dropChange(gameId, each);
  rescore();
}

/** Drops a save that the app questioned, and later edits of it. Saves any `tally` in its place. */
export function settle(save, tally, replaces) {
  const dropped = waitingAt(save.round, save.side).filter((each) => each.order >= save.order);
  if (tally !== undefined) queue(saveOf(save.round, save.side, replaces, tally));
  for (const each of dropped) store.dropChange(gameId, each);
  rescore();
}

/** Queues new values for some of the game's fields, such as {ended: true} or {sides: […]}. */
export function amend(set) {
  queue({ set });
  rescore();
}

/** Starts a rematch on this phone, or finds it. Returns its uid, or null if there is no room. */
export function startRematch() {
  const { uid, sides: seating, first_dealer, place } = table.game;
  const started = store.allRecords().find(({ game }) => game?.after === uid);
  if (started) return started.uid;
  if (!hasRoomForAGame()) return null;
  const { leaders, begun } = table.standings;
  const wins = (side) => (table.facts.series?.[side] ?? 0) + (begun && `${leaders}` === `${side}`);
  const dealer = (first_dealer + 1) % seatsOf(seating).length;
  const fields = { sides: seating, first_dealer: dealer, place, after: uid };
  return store.beginGame(kit, record.group, fields, { series: sides.map(wins) });
}

/** Returns a half-entered count as {base, values}, where `base` is the revision that it began from. */
export function draftAt(round, side) {
  return recall(`draft.${gameId}.${round}.${side}`);
}

export function keepDraft(round, side, draft) {
  remember(`draft.${gameId}.${round}.${side}`, draft);
}
