// Starts or opens a game in a start page's own document. On plain HTTP, with the server away, no
// other document can be opened.

import { isPocket } from "../../components/addresses.js";
import { find } from "../../components/elements.js";
import { askTable } from "../../components/question.js";
import { recall, remember } from "../../components/storage.js";
import { hasRoomForAGame } from "../../offline/room.js";
import { ask } from "../outbox.js";
import { beginGame, kitOf } from "../store.js";

const PATIENCE_MS = 3000;

/** The page's {group, at, choice, kits}. The kit "usual" has the rules that the group last chose. */
export const offer = JSON.parse(find("#offer").textContent);

// The pocket edition's built-in start pages have no group. They show until the app has drawn its
// own, as after an update, so they use the last offer that this phone stored.
const isForNobody = offer.at === 0;
if (isPocket && !isForNobody)
  remember("last offer", { ...offer, kits: { usual: offer.kits.usual } });
const last = isForNobody && recall("last offer");
if (last) Object.assign(offer, last, { kits: { ...offer.kits, ...last.kits } });

// Load the game's scripts once the page is usable, in case the server goes away later.
const loaded = new Promise((resolve) => {
  if (document.readyState === "complete") resolve();
  addEventListener("load", resolve);
});
const screens = loaded.then(() => import("../game.js")).catch(() => null);

/** Updates the offer with any rule sets that this phone has seen since the page was made. */
export function takeNewerRules() {
  for (const set of recall("rule-sets") ?? []) {
    const kit = set.group === offer.group && set.at > offer.at && kitOf(set);
    if (!kit || kit.digest === offer.kits[set.key]?.digest) continue;
    offer.kits[set.key] = kit;
    if (offer.choice.rules !== set.key) continue;
    offer.kits.usual = kit;
    offer.choice = { rules: set.key };
  }
}

/** Shows a stored game in place of this page's content, and restores that when the game is left. */
export async function showHere(uid) {
  const { showGame } = (await screens) ?? {};
  if (!showGame) {
    const text = "The game is kept on this phone. Load this page again when there is a connection.";
    return askTable("The scoreboard didn't load", text, ["OK"]);
  }
  const { title, body } = document;
  const [children, layout] = [[...body.children], body.className];
  showGame(uid, () => {
    body.replaceChildren(...children);
    [document.title, body.className] = [title, layout];
    dispatchEvent(new Event("game-left"));
  });
}

export function startHere(kit, seating) {
  // "own" asks the app for the group that it would have made for a first game.
  if (hasRoomForAGame()) return showHere(beginGame(kit, offer.group ?? "own", seating));
}

/**
 * Makes a form start its game on the server, if that answers and `agrees` accepts the name of its
 * usual rules. Otherwise submitting calls `start`, to begin the game on the phone.
 */
export function startOnSubmit(form, start, agrees = () => true) {
  let state = "idle";
  form.addEventListener("submit", async (event) => {
    if (state === "sending") return;
    event.preventDefault();
    if (state === "asking") return;
    state = "asking";
    const { status, body } = isForNobody
      ? {}
      : await ask("GET", "../usual-rules", undefined, {}, PATIENCE_MS);
    takeNewerRules();
    if (status === 200 && agrees(body.name)) {
      state = "sending";
      form.requestSubmit(event.submitter);
    } else await start(event.submitter);
    state = "idle";
  });
}

takeNewerRules();
