// Sends the phone's games to the app (web/scoring/sync.py), and stores its answers.

import { isPocket } from "../components/addresses.js";
import { countAt, countsMissing, samePlace } from "./description.js";
import * as store from "./store.js";

const PATIENCE_MS = 8000;
const GAMES_A_REQUEST = 20;

/** Calls /api/games/`path`, and resolves to {status, body}. Status 0 means that no answer came. */
export async function ask(method, path, body, headers, patience = PATIENCE_MS) {
  // Until the service worker controls the page, a request would go to the web host, not to Python.
  if (isPocket && !navigator.serviceWorker?.controller) return { status: 0, body: {} };
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), patience);
  try {
    const response = await fetch(`/api/games/${path}`, {
      method,
      headers: { "Content-Type": "application/json", "X-Requested-With": "page", ...headers },
      body: body && JSON.stringify(body),
      cache: "no-store",
      redirect: "error",
      signal: abort.signal,
    });
    return { status: response.status, body: response.status === 304 || (await response.json()) };
  } catch {
    return { status: 0, body: {} };
  } finally {
    clearTimeout(timer);
  }
}

function isAmong(changes, { operation }) {
  return changes.some((change) => change.operation === operation);
}

/** Returns the request `body` for one game, and the changes that are `included` in a whole game. */
function requestFor(record) {
  const { uid, id, group, version, digest, mine } = record;
  const isWhole = record.game && (!id || record.resend);
  const { game, included = [] } = isWhole ? store.wholeGame(record) : {};
  const rest = store.sendable(uid).filter((change) => !isAmong(included, change));
  const changes = rest.map(({ order, clash, ...change }) => change);
  const operations = (game ?? record.game)?.counts.map((count) => count.operation) ?? [];
  const body = { uid, id, group, mine, operations, changes, game };
  return { record, included, body: { ...body, version, digest: store.kitOf(record) && digest } };
}

/** Queues the counts that the app couldn't merge as ordinary saves, so that a person is asked. */
function requeue(uid, counts, included, game) {
  const pending = store.changesOf(uid).filter((change) => !isAmong(included, change));
  for (const { earlier = [], aliases, ...count } of counts) {
    const isReplaced = pending.some((change) => samePlace(change, count) && change.tally);
    const replaces = earlier.find((each) => each === countAt(game, count)?.operation) ?? null;
    if (!isReplaced) store.putChange(uid, { ...count, replaces, in_play: true, order: 0 });
  }
}

/** Stores one game's answer, and returns whether that leaves more to send. */
function takeAnswer({ record, included, body }, answer) {
  const { copy, kit, done = [], questions = {} } = answer;
  const { uid } = record;
  const now = store.recordOf(uid);
  if (!now) return false;
  if (answer.send_whole) store.update(uid, { resend: true });
  if (answer.problem || now.problem) store.update(uid, { problem: answer.problem });
  if (answer.send_whole || answer.problem) return answer.send_whole && !body.game;

  // In this order, nothing is lost if the page is closed between two writes.
  const isWhole = body.game && copy.role !== "watcher";
  const refused = isWhole ? countsMissing(body.game, copy.game) : [];
  requeue(uid, refused, included, copy?.game);
  for (const change of store.changesOf(uid)) {
    const { operation } = change;
    const wasIncluded = isWhole && isAmong(included, change) && !isAmong(refused, change);
    if (questions[operation]) store.putChange(uid, { ...change, ...questions[operation] });
    else if (wasIncluded || done.includes(operation)) store.dropChange(uid, change);
  }
  // Another tab, or a poll, may have stored a later copy while this one was on its way.
  const isOvertaken = now.version !== record.version && now.version > copy?.version;
  if (copy && !isOvertaken) store.storeCopy(uid, copy, kit);
  return refused.length > 0;
}

/**
 * Sends these games' unsent changes, and checks that the app still has their other counts.
 * Resolves to the last answer's {status, body}, with `hasStored` true if the app stored anything.
 */
export async function send(uids) {
  const queue = [...uids];
  let answer;
  let hasStored = false;
  do {
    const requests = queue
      .splice(0, GAMES_A_REQUEST)
      .map(store.recordOf)
      .filter(Boolean)
      .map(requestFor);
    answer = await ask("POST", "sync", { games: requests.map(({ body }) => body) });
    if (answer.status !== 200) break;
    const took = ({ copy, done }, index) => done?.length || (copy && requests[index].body.game);
    hasStored ||= answer.body.games.some(took);
    const again = requests.filter((each, index) => takeAnswer(each, answer.body.games[index]));
    queue.push(...again.map(({ record }) => record.uid));
  } while (queue.length);
  return { ...answer, hasStored };
}
