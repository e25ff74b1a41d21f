// The grid of totals: the number pad, and moving from box to box.
import { keepInHistory } from "../components/keep_typed.js";
import { overtype } from "../components/overtype.js";
import { withLastSignTurned } from "../components/typed_numbers.js";
import { keepDrafts } from "./totals_drafts.js";

const form = document.getElementById("totals");
const pad = document.getElementById("number-pad");
const boxes = [...form.querySelectorAll(".totals-row [type=text]")];
// The box that the pad types into. It stays the same while a key of the pad has the focus.
let current = null;

const rowOf = (box) => box.closest(".totals-row");
const isSaved = (box) => rowOf(box).querySelector("[name^=shown]").value !== "";

function choose(box) {
  current?.classList.remove("current");
  current = box;
  current?.classList.add("current");
}

// Focuses the table's next side, or else the next table with no result, or else the main button.
function moveOn() {
  if (!current) return;
  const later = boxes.slice(boxes.indexOf(current) + 1);
  const next = later.find((box) => rowOf(box) === rowOf(current) || !isSaved(box));
  (next ?? form.querySelector(".saves .main")).focus();
  // Browsers don't scroll to a box that is on the screen but behind the pad.
  next?.scrollIntoView({ block: "nearest" });
}

function type(key) {
  const { selectionStart: start, selectionEnd: end, value } = current;
  if (key === "minus") current.setRangeText(withLastSignTurned(value), 0, value.length, "end");
  else if (key !== "delete") current.setRangeText(key, start, end, "end");
  else current.setRangeText("", start === end ? Math.max(start - 1, 0) : start, end, "end");
  current.dispatchEvent(new Event("input", { bubbles: true }));
}

form.addEventListener("focusin", ({ target }) => {
  if (!pad.contains(target)) choose(boxes.includes(target) ? target : null);
});
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !boxes.includes(event.target)) return;
  event.preventDefault();
  moveOn();
});
// A tap on the pad must leave the caret in its box.
pad.addEventListener("mousedown", (event) => event.preventDefault());
pad.addEventListener("click", ({ target }) => {
  if (target.value === "next") moveOn();
  else if (target.value && current) type(target.value);
});

// The pad takes the place of the tablet's own keyboard, which would cover half the tables.
for (const box of boxes) box.inputMode = "none";
pad.hidden = false;
overtype(form, (element) => boxes.includes(element));
keepDrafts(form);
// Back must return to the grid after a save that got no answer.
form.addEventListener("submit", (event) => keepInHistory(null, event));
if (boxes.includes(document.activeElement)) choose(document.activeElement);
else if (!form.querySelector("[role=alert]")) {
  const linked = boxes.find((box) => `#${box.id}` === location.hash);
  const first = linked ?? boxes.find((box) => !box.value);
  first?.focus();
  first?.scrollIntoView({ block: "nearest" });
}
