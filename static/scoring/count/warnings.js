// Shows warnings about the count that is being typed. The app finds them. None stops a save.

import { fill, find, make, secondLook } from "../../components/elements.js";
import { ask } from "../outbox.js";
import { entryAt, prices, table } from "../table.js";
import { againstNotes } from "./miscounts.js";

const PAUSE_MS = 700;
let pause;
// The last request for warnings, as JSON. An answer to an earlier one is ignored.
let asked;

/** Returns the row of the form that a warning points at, or the heading of a whole section. */
function rowOf(field) {
  const input = document.getElementById(field);
  return field.includes(".") ? input?.closest(".row") : input?.closest("section").firstChild;
}

function showWarnings(found) {
  if (!find("#warnings")) return;
  for (const marked of document.querySelectorAll(".warned")) marked.classList.remove("warned");
  for (const { field } of found) rowOf(field)?.classList?.add("warned");
  const sentence = ({ text, field }) =>
    make("p", text, rowOf(field) && [" ", make("a", { href: `#${field}` }, "Show me")]);
  const closing = make("p", "You can save it as it is.");
  fill(find("#warnings"), found.length > 0 && secondLook(found.map(sentence), closing));
  find("#look").hidden = !found.length;
}

export function clearWarnings() {
  asked = null;
  clearTimeout(pause);
  showWarnings([]);
}

/** Fetches and shows a side's warnings once typing pauses. `tallies` has each side's, or null. */
export function checkSoon(round, side, tallies) {
  const own = againstNotes(prices, tallies[side], entryAt(round, side).deal, round);
  const request = JSON.stringify([round, side, tallies, own]);
  if (request === asked) return;
  if (!tallies[side]) return clearWarnings();
  asked = request;
  clearTimeout(pause);
  pause = setTimeout(async () => {
    if (own.length) showWarnings(own);
    if (!table.id) return showWarnings(own);
    const { body } = await ask("POST", `${table.id}/rounds/${round}/check`, { tallies });
    // Drop "no-cards": books are entered before cards, so it is too early. Save asks about it.
    const found = body.warnings?.[side].filter(({ code }) => code !== "no-cards");
    if (asked === request) showWarnings([...own, ...(found ?? [])]);
  }, PAUSE_MS);
}

export function startWarnings() {
  const reveal = (element) => element.scrollIntoView({ block: "center" });
  find("#look").addEventListener("click", () => reveal(find("#warnings")));
  find("#warnings").addEventListener("click", (event) => {
    if (!event.target.hash) return;
    event.preventDefault();
    reveal(rowOf(event.target.getAttribute("href").slice(1)));
  });
}
