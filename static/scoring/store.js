// Stores the games on this phone. Later releases must keep reading these keys:
//
// "game.UID"     The record: {uid, id, version, group, role, game, digest, facts} as the app last
//                gave them, with `game` a description less its rules. `id` is null until the app has
//                answered. The phone adds `seen`, `mine` (it began or changed the game), `resend`
//                (the app needs all of it) and `problem` (why the app can't take it).
// "change.UID.OPERATION"  A change that the app has not acknowledged. Each has a key of its own, so
//                that two tabs can't overwrite each other's.
// "kit.DIGEST"   A rule kit, shared by the games that are played by it.
// "draft.UID.ROUND.SIDE"  What is half entered.
// "rule-sets"    The house rules that were shown lately: [{group, key, digest, at}].

import { appPathOf } from "../components/addresses.js";
import { keysOf, recall, recallAll, remember } from "../components/storage.js";
import { readReleasedStorage } from "../offline/released.js";
import { asSent, asShown, countsMissing, samePlace } from "./description.js";

const SENT_GAMES_KEPT = 50;
const ROOM_FOR_A_GAME = 100000;

export const offlinePage = "/offline";

readReleasedStorage();

function randomId() {
  const words = crypto.getRandomValues(new Uint32Array(3));
  return Array.from(words, (word) => word.toString(16).padStart(8, "0")).join("");
}

export function todayHere() {
  const now = new Date();
  return new Date(now - now.getTimezoneOffset() * 60000).toISOString().slice(0, 10);
}

export function recordOf(uid) {
  return recall(`game.${uid}`);
}

/** Returns the record of every game on this phone, most recently opened first. */
export function allRecords() {
  return recallAll("game.").sort((one, other) => other.seen - one.seen);
}

export function addressOf({ id, uid }) {
  return id ? `/games/${id}` : `${offlinePage}?game=${uid}`;
}

/** Returns the record of the game that a link or location names, if this phone can show it. */
export function recordAt(link) {
  const uid = /^\?game=(\w+)/.exec(link.search)?.[1];
  const id = /^\/games\/(\w+)/.exec(appPathOf(link))?.[1];
  const record = uid ? recordOf(uid) : id && allRecords().find((each) => each.id === id);
  return record?.game ? record : null;
}

export function kitOf({ digest }) {
  return recall(`kit.${digest}`);
}

/** Stores a kit, and returns whether the browser took it. */
export function keepKit(kit) {
  return remember(`kit.${kit.digest}`, kit);
}

export function update(uid, fields) {
  const record = recordOf(uid);
  if (record) remember(`game.${uid}`, { ...record, ...fields });
}

export function changesOf(uid) {
  return recallAll(`change.${uid}.`).sort((one, other) => one.order - other.order);
}

/** Returns a record's game with its unsent changes applied. */
export function gameOf({ uid, game }) {
  return asShown(game, changesOf(uid));
}

export function putChange(uid, change) {
  remember(`change.${uid}.${change.operation}`, change);
}

export function dropChange(uid, { operation }) {
  remember(`change.${uid}.${operation}`, null);
}

export function addChange(uid, change) {
  const order = Math.max(Date.now(), (changesOf(uid).at(-1)?.order ?? 0) + 1);
  putChange(uid, { ...change, operation: randomId(), order });
  if (!recordOf(uid).mine) update(uid, { mine: true });
}

/** Whether the app has answered this change with a conflict or a refusal. */
export function isQuestioned(change) {
  return Boolean(change.clash || change.refusal);
}

/** Returns the changes that can be sent: all but a questioned count and later edits of it. */
export function sendable(uid) {
  const changes = changesOf(uid);
  const holdsUp = (change) => (each) =>
    isQuestioned(each) && each.order <= change.order && samePlace(each, change);
  return changes.filter((change) => !changes.some(holdsUp(change)));
}

/** Returns {game, included}: a game's whole description to send, and the changes applied to it. */
export function wholeGame(record) {
  return asSent({ ...record.game, rules: kitOf(record)?.rules }, sendable(record.uid));
}

/** Returns the records of the games that have something which may exist only on this phone. */
export function unsentRecords() {
  const changed = new Set(keysOf("change.").map((key) => key.split(".")[0]));
  return allRecords().filter(
    ({ uid, id, resend, problem }) =>
      !id || resend || problem?.ask_keeper || problem?.holds_more || changed.has(uid),
  );
}

/** Returns the address of a game other than `uid` that has a conflict or a refusal to settle. */
export function otherQuestion(uid) {
  const isWanted = (key) =>
    !key.startsWith(`${uid}.`) && isQuestioned(recall(`change.${key}`) ?? {});
  const record = recordOf(keysOf("change.").find(isWanted)?.split(".")[0]);
  return record ? addressOf(record) : undefined;
}

export function forget(uid) {
  for (const prefix of [`change.${uid}.`, `draft.${uid}.`]) {
    for (const key of keysOf(prefix)) remember(prefix + key, null);
  }
  remember(`game.${uid}`, null);
}

/** Deletes the fully sent games, except the newest `count`, and any kits that are then unused. */
function keepNewest(count) {
  const unsent = new Set(unsentRecords().map((record) => record.uid));
  const sent = allRecords().filter(({ id, uid }) => id && !unsent.has(uid));
  for (const { uid } of sent.slice(count)) forget(uid);
  const used = [...allRecords(), ...(recall("rule-sets") ?? [])].map((each) => each.digest);
  for (const digest of keysOf("kit.")) if (!used.includes(digest)) remember(`kit.${digest}`, null);
}

/** Returns whether another game fits in storage, after deleting sent games if it must. */
export function makeRoom() {
  const fits = () => {
    const stored = remember("room", "x".repeat(ROOM_FOR_A_GAME));
    remember("room", null);
    return stored;
  };
  if (!fits()) keepNewest(1);
  return fits();
}

/** Stores a new game and returns its uid. `fields` go into its description. */
export function beginGame(kit, group, fields, facts = {}) {
  const uid = randomId();
  const game = { uid, played_on: todayHere(), first_dealer: 0, counts: [], ...fields };
  const record = { uid, id: null, group, role: "keeper", game, digest: kit.digest, facts };
  keepKit(kit);
  remember(`game.${uid}`, { ...record, mine: true, seen: Date.now() });
  navigator.storage?.persist?.().catch(() => {});
  return uid;
}

/** Overwrites a game's record with the app's copy of the game, and stores any kit with it. */
export function storeCopy(uid, copy, kit) {
  const { rules, ...game } = copy.game;
  const { mine, seen = Date.now() } = recordOf(uid) ?? {};
  if (kit) keepKit(kit);
  remember(`game.${uid}`, { ...copy, game, uid, mine, seen });
}

/** Stores the app's copy of a game, unless the phone's has more. That is then marked to resend. */
export function takeCopy(uid, copy, kit) {
  const { game, id, version, resend } = recordOf(uid) ?? {};
  const isBehind = () =>
    resend || (id === copy.id && copy.version < version) || countsMissing(game, copy.game).length;
  if (game && copy.role !== "watcher" && (!id || isBehind())) {
    update(uid, { id: copy.id, role: copy.role, resend: true, problem: null });
  } else storeCopy(uid, copy, kit);
}

/** Stores the game that came with a page, and returns its uid on this phone. */
export function receive(copy, kit) {
  // Match by id too: a game sent by an earlier release has one uid here and another in the app.
  const known = recordOf(copy.game.uid) ?? allRecords().find(({ id }) => id === copy.id);
  const uid = known?.uid ?? copy.game.uid;
  if (!known) keepNewest(SENT_GAMES_KEPT - 1);
  keepKit(kit);
  takeCopy(uid, copy);
  update(uid, { seen: Date.now() });
  return uid;
}
