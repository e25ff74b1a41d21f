// The notices that say which changes haven't reached the app yet, and why.

import { isPocket } from "../components/addresses.js";
import { make, pressable } from "../components/elements.js";
import { askTable } from "../components/question.js";
import { hasUnstoredCounts } from "../components/storage.js";
import { connection, sendWaiting } from "../scoring/live.js";
import { changesOf, dropChange } from "../scoring/store.js";
import { amend, gameId, table } from "../scoring/table.js";
import { canReopen } from "./home_screen.js";
import { PHONE_IS_FULL } from "./room.js";

// After this many unanswered requests (a few minutes), the server is not just restarting.
const LONG_GONE = 300;
const IF_IT_HAS_MOVED = "If the computer has a new address, use Menu to save them as a file.";
const SAFE = "Your counts are safe on this phone, and will go by themselves.";
const WRITE_THEM_DOWN = "Keep this page open, and write the scores down.";

let hasSaidFull = false;

/** Returns a button that changes what is waiting to be sent, and then sends it. */
function sendingButton(id, label, change) {
  return pressable("button", [{ id }, label], () => {
    change();
    sendWaiting();
  });
}

/** Returns the text for a game that the app won't take, with a link or a button to go on by. */
function whyClosed({ error, deleted, instead, ask_keeper }) {
  const restore = () => amend({ deleted: false });
  const bringBack = sendingButton("bring-back", "Bring this game back", restore);
  return [
    error,
    deleted &&
      table.waiting.length > 0 &&
      " The counts marked “not sent yet” are kept for this game only.",
    instead && [" ", make("a", { href: `/games/${instead}` }, "Go to the new game")],
    deleted && !instead && table.role === "keeper" && [" ", bringBack],
    ask_keeper && [" ", make("a", { href: "/bring-home" }, "Check and add")],
  ];
}

function couldLoseCounts() {
  return hasUnstoredCounts() && (connection.lost > 0 || !table.id);
}

/** Warns once if storage is full, because closing the page would then lose the unsent counts. */
export function warnIfFull() {
  if (hasSaidFull || !couldLoseCounts()) return;
  hasSaidFull = true;
  askTable("Not stored on this phone", `${PHONE_IS_FULL} ${WRITE_THEM_DOWN}`, ["OK"]);
}

function connectionText() {
  const { lost, unwritable } = connection;
  if (couldLoseCounts()) return `This phone can't store your counts. ${WRITE_THEM_DOWN}`;
  if (table.problem) return whyClosed(table.problem);
  const refused = changesOf(gameId).find((change) => change.set && change.refusal);
  const dismiss = sendingButton("dismiss", "OK", () => dropChange(gameId, refused));
  if (refused) return [`A change was not saved. ${refused.refusal} `, dismiss];
  // The pocket edition needs no notice: its counts are on this phone whether sent or not.
  if (isPocket) return false;
  const isUnsent = table.waiting.length > 0 || !table.id;
  if (isUnsent && unwritable && !lost) return `${unwritable} ${SAFE}`;
  const stay = canReopen() ? "" : " Keep this page open.";
  const wayOut = stay && lost > LONG_GONE ? ` ${IF_IT_HAS_MOVED}` : "";
  if (isUnsent && lost) return `Not sent yet. ${SAFE}${stay}${wayOut}`;
  return lost > 1 && `No connection. The scores will catch up when it is back.${stay}`;
}

/** Returns the notice about the connection or unsent changes, or false if all is well. */
export function connectionNotice() {
  const text = connectionText();
  return text && make("p.notice", text);
}
