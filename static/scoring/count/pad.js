// The pad of numbers. It opens under one row, and each tap fills that row and moves on to the next.

import { afterPaint, fill, find, make, named } from "../../components/elements.js";
import { recall, remember } from "../../components/storage.js";
import { countOf } from "../pricing.js";
import { entryAt, formPathOf, names, prices, sides, sidesIn } from "../table.js";
import { typedIn, write } from "./boxes.js";
import { open, storedAt, typedAt } from "./drafts.js";
import { fieldOf, fieldsInUse } from "./values.js";

// Room above the pad for its row, a section's heading, and the row that was just filled.
const ROOM_ABOVE = 225;

const padAsks = make("p", { id: "pad-asks" });
const padKeys = make("div");
const pad = make("div", { id: "pad", role: "group", "aria-labelledby": "pad-asks" });
const numberKeys = Array.from({ length: 41 }, (_, number) => padKey(`${number}`));
const yesAndNo = [padKey("0", "No"), padKey("1", "Yes")];
const typeKey = padKey("type", "Type");
let padForm;
// The box that the pad is filling.
let padBox;

function rowFor(box) {
  return prices.rows.find((row) => fieldOf(row) === box?.name);
}

function padKey(value, text = value) {
  return make("button", { type: "button", tabindex: "-1", value }, text);
}

/** Returns the pad's keys for a row. They fill lines of seven, so a number never changes place. */
function keysFor(row) {
  if (row.yes) return yesAndNo;
  const most = row.part === "lines" ? 12 : row.keys.length > 1 ? 40 : 19;
  return [...numberKeys.slice(0, most + 1), typeKey];
}

/** Returns the boxes that the pad goes through, in order. */
function padStops() {
  const values = typedIn(padForm);
  const boxes = fieldsInUse(prices, values).map((name) => padForm.elements[name]);
  return boxes.filter((box) => box.name !== "adjust" && (box.value || !box.closest(".rare")));
}

/** Whether this is the row for going out and another side has gone out, so the pad can skip it. */
function isOutAlready(row) {
  const wentOut = (side) => side !== open.side && countOf(row, typedAt(side).tally ?? {});
  return row?.part === "lines" && prices.tracker.out.includes(row.key) && sides.some(wentOut);
}

function closePad() {
  find(".asked")?.classList.remove("asked");
  pad.remove();
  padForm.classList.remove("amid-cards");
  padBox = null;
}

/** Returns what was noted for a row during play, or 0 if the row already counts more. */
function notedFor(row, box) {
  const noted = countOf(row, { lines: entryAt(open.round, open.side).deal });
  return +box.value > noted ? 0 : noted;
}

/** Moves the pad under this box's row. It closes instead if the box isn't a count. */
function padAt(box) {
  const row = rowFor(box);
  closePad();
  if (!row || recall("keyboard")) return;
  padBox = box;
  if (!row.yes) box.inputMode = "none";
  pad.className = row.yes ? "yes" : "";
  padForm.classList.toggle("amid-cards", row.part === "melded");
  const noted = notedFor(row, box);
  const howMany = noted ? `: ${noted} noted. How many?` : ": how many?";
  fill(padAsks, row.label, row.yes ? "?" : howMany);
  padKeys.replaceChildren(...keysFor(row));
  for (const key of padKeys.children) key.className = noted && +key.value === noted ? "noted" : "";
  box.closest(".row").classList.add("asked");
  box.closest(".row").after(pad);
}

/** Scrolls the rows so that the pad stays in one place under the finger. */
function holdPadStill() {
  if (innerWidth > innerHeight) return pad.scrollIntoView({ block: "nearest" });
  const { top, height } = pad.getBoundingClientRect();
  const lowest = find("#count .bar").offsetTop - height;
  const isPinned = getComputedStyle(find("#count header")).position === "sticky";
  const tabs = isPinned ? find("#count nav").offsetHeight : 0;
  const highest = tabs + pad.previousElementSibling.offsetHeight;
  scrollBy(0, top - Math.max(Math.min(tabs + ROOM_ABOVE, lowest), highest));
}

/** Scrolls to a pad that has opened below the first screenful, or behind the Save bar. */
function bringPadIntoView() {
  const isHidden = pad.getBoundingClientRect().bottom > find("#count .bar").offsetTop;
  if (padBox && isHidden && !scrollY) holdPadStill();
}

/**
 * Covers the spot that was just tapped, so that the second of a double tap can't answer the next
 * row. Every other key works at once. count.css says for how long.
 */
function shieldSpot(left, top) {
  find(".shield")?.remove();
  const shield = make("div.shield");
  Object.assign(shield.style, { left: `${left}px`, top: `${top}px` });
  // A phone sends a tap to the nearest element with a listener, so the shield needs one.
  shield.addEventListener("click", (event) => event.stopPropagation());
  for (const end of ["animationend", "animationcancel"]) {
    shield.addEventListener(end, () => shield.remove());
  }
  padForm.append(shield);
}

function linkToNextSide() {
  const side = sidesIn(open.round).find((each) => each !== open.side && !typedAt(each).tally);
  const label = make("span", "Or count ", named(names[side]), " next");
  return side === undefined ? "" : make("a.button", { href: formPathOf(open.round, side) }, label);
}

function finishPad(last) {
  closePad();
  pad.className = "done";
  fill(padAsks, "That's every row. Look it over, then Save.");
  padKeys.replaceChildren(linkToNextSide());
  last.closest(".row").after(pad);
}

function moveOn() {
  const stops = padStops();
  const filled = padBox;
  const next = stops.slice(stops.indexOf(filled) + 1).find((box) => !isOutAlready(rowFor(box)));
  filled.classList.add("answered");
  if (next) padAt(next);
  else finishPad(filled);
  if (next && !padBox) return next.focus();
  const answer = filled.type === "text" ? filled.value || "0" : filled.checked ? "yes" : "no";
  fill(find("#pad-said"), `${rowFor(filled).label}: ${answer}. ${padAsks.textContent}`);
  // Do this last, so that the page is laid out only once.
  holdPadStill();
}

function press({ target, detail, clientX, clientY }) {
  const box = padBox;
  const { value } = target;
  if (!box || !value || pad.ariaBusy) return;
  const hadFocus = target === document.activeElement;
  if (!hadFocus) document.activeElement.blur();
  if (value === "type") {
    closePad();
    box.inputMode = "numeric";
    return box.focus();
  }
  if (box.type === "checkbox") box.checked = value === "1";
  // A 0 leaves the box empty, so that a side with only zeros isn't taken as counted.
  write(box, box.type === "text" ? `${+value || ""}` : box.value);
  pad.ariaBusy = true;
  afterPaint(() => {
    pad.ariaBusy = null;
    // A click from the keyboard has no `detail`, and no position to shield.
    if (detail) shieldSpot(clientX, clientY);
    // Moving the pad while its key has the focus would lay the page out twice.
    target.blur();
    if (padBox === box) moveOn();
    // Keyboards and screen readers go on from the pad's new place.
    if (hadFocus && padBox) padKeys.firstChild.focus({ preventScroll: true });
  });
}

/** Opens the pad at the first row that `wanted` accepts. */
function openPad(wanted) {
  const keyboard = recall("keyboard");
  for (const box of padForm.querySelectorAll(".counts input")) {
    if (box.inputMode) box.inputMode = keyboard ? "numeric" : "none";
    box.classList.remove("answered");
  }
  fill(find("#pad-or-keyboard"), `Count with the ${keyboard ? "pad of numbers" : "keyboard"}`);
  padAt(padStops().find((box) => !rowFor(box) || wanted(rowFor(box))));
  // The form may still be hidden, and showing it scrolls to the top.
  requestAnimationFrame(bringPadIntoView);
}

/**
 * Opens the pad at the next row to count, or at an earlier row that has less than was noted. A row
 * that only repeats its notes counts as unanswered. For a correction the pad stays shut.
 */
export function placePad() {
  const { tally } = typedAt(open.side);
  const stored = storedAt(open.side);
  const beyondNotes = (row) =>
    tally && countOf(row, tally) - countOf(row, { lines: open.entry.deal });
  const last = prices.rows.findLastIndex((row) => beyondNotes(row) > 0);
  const isOpen = (row) => {
    if (stored) return row.part !== "lines" && !stored.melded && !stored.left;
    return !isOutAlready(row);
  };
  openPad((row) => beyondNotes(row) < 0 || (prices.rows.indexOf(row) > last && isOpen(row)));
}

export function startPad() {
  padForm = find("#count form");
  pad.append(padAsks, padKeys);
  pad.addEventListener("click", press);
  padForm.addEventListener("focusin", ({ target }) => {
    if (target.inputMode !== "none" || target === padBox) return;
    padAt(target);
    // The pad may now be under the finger, so it ignores the second tap of a double tap.
    pad.classList.add("jumped");
    holdPadStill();
  });
  padForm.addEventListener("focusout", ({ target }) => {
    if (rowFor(target) && target.inputMode && !recall("keyboard")) target.inputMode = "none";
  });
  padForm.addEventListener("change", ({ target }) => {
    if (target === padBox && target.checked) moveOn();
  });
  find("#pad-or-keyboard").addEventListener("click", () => {
    remember("keyboard", recall("keyboard") ? null : true);
    openPad(Boolean);
    scrollTo(0, 0);
  });
}
