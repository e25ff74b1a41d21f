import "./finder.js";
import "./live.js";
import { keepTyped } from "../keep_typed.js";

const PAGE_TURN_MS = 10000;

function countHeads(form, count) {
  const guests = form.elements.guests.value.split("\n").filter((line) => line.trim());
  count.textContent = `${form.querySelectorAll("[name=here]:checked").length + guests.length} here`;
  count.hidden = false;
}

// Nobody can scroll a screen on the wall.
function turnPage() {
  const atEnd = scrollY + innerHeight >= document.documentElement.scrollHeight - 2;
  scrollTo(0, atEnd ? 0 : scrollY + innerHeight * 0.8);
}

const headCount = document.getElementById("head-count");
if (headCount) {
  const form = headCount.closest("form");
  countHeads(form, headCount);
  form.addEventListener("input", () => countHeads(form, headCount));
  // As links, these would lose the ticks and guests typed so far.
  for (const shortcut of form.querySelectorAll("[data-ticks]")) {
    shortcut.addEventListener("click", (event) => {
      event.preventDefault();
      for (const box of form.querySelectorAll(shortcut.dataset.ticks)) box.checked = true;
      countHeads(form, headCount);
    });
  }
}

const turnPages = document.getElementById("turn-pages");
if (turnPages) {
  turnPages.hidden = false;
  setInterval(() => turnPages.control.checked && turnPage(), PAGE_TURN_MS);
}
keepTyped();
