// The "Who is here" page: counts the people ticked, and keeps unsaved ticks through Back or a reload.
import "./finder.js";
import { keepInHistory } from "../components/keep_typed.js";

const headCount = document.getElementById("head-count");
const roster = headCount.closest("form");
const ticks = [...roster.querySelectorAll("[name=here]")];
const guestBox = roster.elements.guests;

const guestsIn = (text) => text.split("\n").filter((line) => line.trim());
const plainName = (name) => name.trim().replace(/\s+/g, " ").toLowerCase();

function countHeads() {
  const count = ticks.filter((box) => box.checked).length + guestsIn(guestBox.value).length;
  headCount.textContent = `${count} here`;
  headCount.hidden = false;
}

// Browsers restore ticks by position, which a new guest shifts, so this stores them by player.
// It stores only the changes, so that a reload still shows another organiser's ticks.
function keepChanges(event) {
  const changed = ticks.filter((box) => box.checked !== box.defaultChecked);
  const ticked = Object.fromEntries(changed.map((box) => [box.value, box.checked]));
  keepInHistory({ ticked, guests: guestBox.value, sent: event.type === "submit" }, event);
  countHeads();
}

function restoreChanges() {
  if (history.state?.ticked) {
    const { ticked, guests, sent } = history.state;
    for (const box of ticks) box.checked = ticked[box.value] ?? box.defaultChecked;
    // Guests who have been saved now have tick boxes, so remove them from the typed list.
    const saved = ticks.filter((box) => sent && box.defaultChecked);
    const names = saved.map((box) => plainName(box.labels[0].textContent));
    guestBox.value = guestsIn(guests)
      .filter((line) => !names.includes(plainName(line)))
      .join("\n");
  }
  countHeads();
}

// The script ticks the boxes itself, since following the links would lose what was entered.
for (const shortcut of roster.querySelectorAll("[data-ticks]")) {
  shortcut.addEventListener("click", (event) => {
    event.preventDefault();
    for (const box of roster.querySelectorAll(shortcut.dataset.ticks)) box.checked = true;
    keepChanges(event);
  });
}
for (const moment of ["input", "submit"]) roster.addEventListener(moment, keepChanges);
restoreChanges();
// Safari empties the boxes just after it shows a page again.
addEventListener("pageshow", ({ persisted }) => persisted && setTimeout(restoreChanges));
