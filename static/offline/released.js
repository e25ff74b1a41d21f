// Turns what earlier releases stored on a phone into today's records (scoring/store.js).
//
// "kept.KEY", "sent.KEY"  A game that began on the phone, before and after it was sent.
// "pack.DIGEST"           Its rules.
// "unsent.OPERATION"      A save that the server had not acknowledged.
// "held.ID", "game"       Copies of the server's games, which it still has.

import { keysOf, recall, remember } from "../components/storage.js";

const LONG_AGO = "2000-01-01T00:00:00Z";

/** Stores `value` under the key `to`, and deletes the key `from` only if that succeeded. */
function move(from, to, value) {
  if (remember(to, value)) remember(from, null);
}

/** Returns the id by which the app knows a count that an earlier release stored on this phone. */
function operationIn(kept, operation) {
  const count = kept?.counts.find((each) => each.operation === operation);
  return count ? `kept ${count.version}` : operation;
}

function keptGame(key) {
  return recall(`kept.${key}`) ?? recall(`sent.${key}`);
}

function keyOfAddress(id) {
  return [...keysOf("kept."), ...keysOf("sent.")].find((key) => keptGame(key).home === id);
}

function readSave(name) {
  const { game, clash, refusal, ...save } = recall(name);
  // When the app added uids, each game that it already had got its id as its uid.
  const uid = keyOfAddress(game) ?? game;
  const kept = keptGame(uid);
  if (!kept && !recall(`game.${uid}`)) {
    remember(`game.${uid}`, { uid, id: game, game: null, mine: true, seen: 0 });
  }
  const replaces = operationIn(kept, save.replaces ?? null);
  move(name, `change.${uid}.${save.operation}`, { ...save, replaces });
}

function readGame(name, isSent) {
  const kept = recall(name);
  const { id: uid, home = null, group, rules, series, version, summary, counts, ...fields } = kept;
  for (const owner of home ? [uid, home] : [uid]) {
    for (const place of keysOf(`draft.${owner}.`)) {
      const draft = recall(`draft.${owner}.${place}`);
      remember(`draft.${owner}.${place}`, null);
      remember(`draft.${uid}.${place}`, { ...draft, base: operationIn(kept, draft.base) });
    }
  }
  const described = counts.map(({ version, ...count }) => ({
    ...count,
    operation: `kept ${version}`,
  }));
  // The times of these changes are unknown. Dating them long ago lets the app's changes win.
  const changed = { seating: LONG_AGO, ended: LONG_AGO, left_after: LONG_AGO };
  move(name, `game.${uid}`, {
    uid,
    id: home,
    group,
    role: "keeper",
    game: { ...fields, uid, changed, counts: described },
    digest: rules,
    facts: { series },
    mine: true,
    resend: !isSent,
    // A key is "k", and then the time at which the game began.
    seen: Number.parseInt(uid.slice(1, 10), 36),
  });
}

function readPack(digest) {
  const { rules, page, tables, lesson } = recall(`pack.${digest}`);
  const kit = { digest, name: rules.name, rules, form: page?.form, tables, lesson };
  move(`pack.${digest}`, `kit.${digest}`, recall(`kit.${digest}`) ?? kit);
}

export function readReleasedStorage() {
  for (const digest of keysOf("pack.")) readPack(digest);
  for (const key of keysOf("unsent.")) readSave(`unsent.${key}`);
  for (const key of keysOf("sent.")) readGame(`sent.${key}`, true);
  for (const key of keysOf("kept.")) readGame(`kept.${key}`, false);
  for (const key of [...keysOf("held.").map((id) => `held.${id}`), "game", "posted"]) {
    if (recall(key)) remember(key, null);
  }
}
