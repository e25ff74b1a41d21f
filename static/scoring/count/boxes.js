// The number boxes of the round form and the meld counter, with − and + beside each count, and the
// keys that a phone's keyboard of digits lacks.

import { findAll, make, pressable } from "../../components/elements.js";
import { enterMovesOn } from "../../components/next_box.js";
import { overtype } from "../../components/overtype.js";
import { figure, withLastSignTurned } from "../../components/typed_numbers.js";
import { prices } from "../table.js";
import { fieldOf, readField, ticksOf, wayOf } from "./values.js";

const SIGNED = ["lines", "cards", "adjust", "total"];

function isBox(element) {
  return element?.type === "text";
}

/** Returns what a form holds, in the shape that values.js describes. */
export function typedIn(form) {
  const values = ticksOf(form.dataset.way);
  for (const box of form.querySelectorAll("input")) {
    if (box.checked) values[box.name] = "y";
    else if (box.value && isBox(box)) values[box.name] = box.value;
  }
  return values;
}

export function typeInto(form, values) {
  for (const box of form.querySelectorAll("input")) {
    if (isBox(box)) box.value = values[box.name] ?? "";
    else box.checked = Boolean(values[box.name]);
  }
  if (form.elements.way) showWay(form, wayOf(values));
}

/** Selects a way of entering the score. A way that isn't listed is shown as the last option. */
function showWay(form, way) {
  const choice = form.elements.way;
  const other = choice.lastElementChild;
  const isOffered = [...choice.options].some((each) => each !== other && each.value === way);
  other.value = isOffered ? "other" : way;
  other.hidden = other.disabled = isOffered;
  choice.value = form.dataset.way = way;
}

/** Shows each error message beside its box, and removes the messages that no longer apply. */
export function showErrors(form, errors) {
  for (const message of form.querySelectorAll(".error")) {
    const box = message.parentNode.querySelector("input");
    if (message.textContent === errors[box.name]) continue;
    message.remove();
    box.removeAttribute("aria-invalid");
    box.removeAttribute("aria-describedby");
  }
  for (const [name, text] of Object.entries(errors)) {
    const box = form.elements[name];
    if (box.hasAttribute("aria-invalid")) continue;
    box.setAttribute("aria-invalid", "true");
    box.setAttribute("aria-describedby", `${box.id}-error`);
    box.closest(".row").append(make("p.error", { id: `${box.id}-error`, role: "alert" }, text));
  }
}

/** Puts text in a box, and tells the form as if the text had been typed. */
export function write(box, text) {
  box.value = text;
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

function step(box, by) {
  const now = readField(prices, box.name, box.value);
  if (typeof now === "string") return;
  write(box, `${Math.min(Math.max(now + by, 0), prices.most.count) || ""}`);
  if (box === document.activeElement) box.select();
}

function key(tag, text, label, press) {
  return pressable(tag, [{ tabindex: "-1", "aria-label": label }, text], press);
}

/** Whether a row stays hidden until it holds a count. The first release's kits have no `rare`. */
export function isRare({ rare, part, key, points }) {
  return rare ?? (part === "melded" ? key === "red3" : part === "left" && !points[0]);
}

function stepper(box, label) {
  const fewer = key("button", "−", `One fewer: ${label}`, () => step(box, -1));
  const more = key("button", "+", `One more: ${label}`, () => step(box, 1));
  const group = make("div.step", fewer, box, more);
  // A box that holds a sum shrinks when it is left, and would pull − from under the finger.
  group.addEventListener("mousedown", (event) => {
    if (event.target !== box && box === document.activeElement) event.preventDefault();
  });
  return group;
}

/** Builds a form's row from a row of the price list. Screen readers hear `section` too. */
export function countRow(row, section, idPrefix = "") {
  const name = fieldOf(row);
  const id = idPrefix + name;
  const text = row.shortLabel ?? row.label;
  const looks = ["i.face", row.red && "red", row.book && "book"].filter(Boolean).join(".");
  const face = make(looks, { "aria-hidden": true }, row.face);
  const worth = make("small", `${figure(row.points[0])} each`);
  const box = make("input", { id, name }, row.yes ? { type: "checkbox" } : { placeholder: 0 });
  return make(
    isRare(row) ? "div.row.rare" : "div.row",
    make("label", { for: id }, face, make("span", `${text} `, worth)),
    row.yes ? box : stepper(box, `${text}, ${section}`),
  );
}

/** Adds the + and +/− keys to the form's bar. They show while the phone's keyboard does. */
function addKeys(form) {
  const edit = (change) => () => {
    const box = document.activeElement;
    write(box, change(box.value));
    box.setSelectionRange(box.value.length, box.value.length);
  };
  const add = (text) => text.replace(/\d$/, "$&+");
  const plus = key("button.key", "+", "Add another heap", edit(add));
  const minus = key("button.key", "+/−", "Make it minus, or plus again", edit(withLastSignTurned));
  const show = (box) => {
    plus.hidden = !isBox(box) || box.inputMode === "none";
    minus.hidden = plus.hidden || !SIGNED.includes(box.name);
  };
  form.querySelector(".bar > div").after(plus, minus);
  form.addEventListener("focusin", ({ target }) => show(target));
  form.addEventListener("focusout", ({ relatedTarget }) => show(relatedTarget));
  show(null);
}

function onKey(event) {
  const box = event.target;
  if (!isBox(box)) return;
  const by = box.name.includes(".") && { ArrowUp: 1, ArrowDown: -1 }[event.key];
  if (by) {
    event.preventDefault();
    step(box, by);
  }
  // Typing a plus adds to the selected figure instead of replacing it.
  if (event.key === "+") box.selectionStart = box.selectionEnd;
}

/** Gives a form's boxes their keys, and their behaviour on focus and Enter. */
export function equip(form) {
  for (const box of [...form.elements].filter(isBox)) box.inputMode = "numeric";
  addKeys(form);
  form.addEventListener("keydown", onKey);
  enterMovesOn(form, ".row input");
  overtype(form, isBox);
  // Focus stays put, so that the keyboard and the bar don't move under the finger.
  form.querySelector(".bar").addEventListener("mousedown", (event) => event.preventDefault());
  form.addEventListener("input", ({ target }) => {
    target.classList.toggle("sum", isBox(target) && target.value.length > 4);
  });
  form.addEventListener("focusout", ({ target }) => {
    const count = target.matches(".step input") && readField(prices, target.name, target.value);
    if (typeof count === "number" && target.value !== `${count}`) write(target, `${count}`);
  });
}

/** Lifts the bars above an iPhone's keyboard, which covers the page where others shrink it. */
export function liftBars() {
  const { height, offsetTop, scale } = visualViewport;
  const covered = scale > 1.01 ? 0 : Math.max(innerHeight - height - offsetTop, 0);
  for (const bar of findAll(".bar")) bar.style.bottom = `${covered}px`;
}
