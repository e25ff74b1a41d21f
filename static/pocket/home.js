// Shows the download's progress, any failure, and advice on storage on the pocket's home page.

import { fill, find, make } from "../components/elements.js";
import { keysOf } from "../components/storage.js";
import "./start_page.js";
import { downloadWords, FAILED, rescueButtons, shell, watchStatus } from "./words.js";

const [notice, line] = [find("#pocket-notice"), find("#pocket-state")];
const isOnHomeScreen =
  navigator.standalone || parent.matchMedia("(display-mode: standalone)").matches;
// Only Safari has `standalone`, and a Mac has no touch screen.
const isIphoneTab = navigator.standalone === false && navigator.maxTouchPoints > 0;

function hasGames() {
  return keysOf("game.").length > 0;
}

function iphoneAdvice() {
  const heading = `${hasGames() ? "Put" : "Before your first game, put"} this on your home screen.`;
  const how = "Tap Safari's Share button, then “Add to Home Screen”, and open it from there.";
  const why = hasGames()
    ? "To take your games along, tap “Send a copy” under More, and add that copy there."
    : "Games started here would be left behind.";
  return make("p.notice", make("b", heading), ` ${how} ${why}`);
}

function stateInWords({ phase, cache, isPersistent }) {
  if (!cache?.isWhole) return phase !== "failed" && downloadWords(cache);
  const ready = "Ready with no connection.";
  if (isPersistent !== false || isIphoneTab) return ready;
  const remedy = isOnHomeScreen
    ? "Send a copy now and then."
    : "Add it to your home screen, and send a copy now and then.";
  return `${ready} This browser may clear your games if the phone runs short of room. ${remedy}`;
}

// Another site on this origin may have emptied the cache since it was last looked at.
shell.lookAtCache();
watchStatus((status) => {
  const failure =
    status.phase === "failed" && make("div.notice", make("p", FAILED), rescueButtons(status));
  fill(notice, failure || (isIphoneTab && iphoneAdvice()));
  fill(line, stateInWords(status));
});
// Firefox shows a prompt for this, so wait until there are games to keep.
if (hasGames() && navigator.storage?.persist) shell.askToPersist();
