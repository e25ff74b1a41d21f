// Keeps the open game in step with the app, by sending unsent changes and polling for new ones.

import { hasUnstoredCounts } from "../components/storage.js";
import { canReopen } from "../offline/home_screen.js";
import { ask, send } from "./outbox.js";
import { recordOf, sendable, takeCopy, unsentRecords, update } from "./store.js";
import { gameId } from "./table.js";

const POLL_MS = 1000;
const POLL_PATIENCE_MS = 4000;
// Other games, and a game that waits for a keeper's answer, are sent only once in this many polls.
const SLOW_BEATS = 5;

/** `lost` counts unanswered requests in a row, and `unwritable` is the app's last server error. */
export const connection = { heard: false, lost: 0, unwritable: "" };
let redraw;
let timer;
let beats = 0;
let sending = false;
let polling = false;
// Set after a lost connection: the app may have been restored, so its version can't be trusted.
let mustCheck = false;

function hear({ status, body }) {
  connection.lost = status ? 0 : connection.lost + 1;
  connection.heard ||= status > 0;
  mustCheck = status !== 200 && status !== 304;
  if (status >= 500) connection.unwritable = body.error;
  redraw?.();
}

/** Sends the open game's unsent changes. The games in `others` go first: it may be a rematch. */
export async function sendWaiting(others = []) {
  redraw?.();
  if (sending) return;
  sending = true;
  const answer = await send([...others, gameId]).finally(() => (sending = false));
  if (answer.status === 200) connection.unwritable = "";
  hear(answer);
  if (!mustCheck && !recordOf(gameId)?.problem && sendable(gameId).length) sendWaiting();
}

async function poll({ uid, id, version, digest }) {
  if (document.hidden || polling) return;
  polling = true;
  const headers = { "If-None-Match": `W/"${id}-${version}"` };
  const answer = await ask("GET", `${id}?kit=${digest}`, undefined, headers, POLL_PATIENCE_MS);
  polling = false;
  const { copy, kit } = answer.body;
  const now = recordOf(uid);
  // A lower version means a restore, unless this answer was overtaken by a later one.
  if (copy && now && (now.version === version || copy.version > now.version))
    takeCopy(uid, copy, kit);
  if (answer.body.deleted) update(uid, { problem: answer.body });
  hear(answer);
}

/** Runs every second. Sends the games that have something unsent, and polls the open game. */
function beat() {
  const record = recordOf(gameId);
  if (!redraw || !record) return redraw?.();
  const isSlowBeat = beats++ % SLOW_BEATS === 0;
  if (record.problem?.ask_keeper && !isSlowBeat) return redraw();
  const unsent = isSlowBeat || !record.id ? unsentRecords().reverse() : [];
  const others = unsent.filter(({ uid, problem }) => uid !== gameId && !problem);
  const waits = !record.id || record.resend || record.problem || sendable(gameId).length;
  if (waits || mustCheck || others.length) sendWaiting(others.map(({ uid }) => uid));
  if (record.id && !record.problem && (sending || !mustCheck)) poll(record);
}

/** Starts polling, and calls `draw` whenever the open game may have changed. Null stops both. */
export function goLive(draw) {
  redraw = draw;
  clearInterval(timer);
  if (!draw) return;
  timer = setInterval(beat, POLL_MS);
  beats = 0;
  const { id, resend } = recordOf(gameId);
  if (!id || resend || sendable(gameId).length) beat();
}

/** Whether this page could not be reopened: the server is away, and nothing is cached. */
export function mustStayOpen() {
  return connection.lost > 1 && !canReopen();
}

document.addEventListener("visibilitychange", beat);
addEventListener("beforeunload", (event) => {
  if (redraw && (mustStayOpen() || hasUnstoredCounts())) event.preventDefault();
});
