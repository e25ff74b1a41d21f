// The seats wait in this tab while someone goes off to write house rules.

import { enterMovesOn } from "./game/next_box.js";

const KEY = "scorekeeper.seats";
const form = document.querySelector("main form");
const fields = [...form.querySelectorAll("#seating, .seats :is(input, select)")];

function keepSeats() {
  const chosen = fields.filter((field) => field.type !== "radio" || field.checked);
  sessionStorage.setItem(KEY, JSON.stringify(chosen.map((field) => [field.name, field.value])));
}

function putBack(name, value) {
  const field = form.elements[name];
  // A player may have retired meanwhile.
  const offered = !field?.options || [...field.options].some((option) => option.value === value);
  if (field && offered) field.value = value;
}

enterMovesOn(form, ".seat .field :is(input, select)");
try {
  for (const seat of JSON.parse(sessionStorage.getItem(KEY)) ?? []) putBack(...seat);
  form.addEventListener("input", keepSeats);
  form.addEventListener("submit", () => sessionStorage.removeItem(KEY));
} catch {
  // Storage is switched off.
}
