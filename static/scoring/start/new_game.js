// The script of "Choose players and rules". Without the server, it starts the game on the phone.

import { find, make } from "../../components/elements.js";
import { answersIn, keepTyped, putBack } from "../../components/keep_typed.js";
import { enterMovesOn } from "../../components/next_box.js";
import { askTable } from "../../components/question.js";
import { canBeSeated, tidyName } from "../../offline/names.js";
import { allRecords, gameOf } from "../store.js";
import { lineUp, offerNames } from "./name_buttons.js";
import { offer, startHere, startOnSubmit } from "./start_here.js";

const KEY = "scorekeeper.seats";
const OPTIONS = ["books", "pickup", "ask_partner", "hand", "foot"];
const form = document.querySelector("#new-game");
const seats = [...form.querySelectorAll("#seating, .seats :is(input, select)")];

/** Adds or renames the rule sets that changed after this page was cached. */
function listNewerRules() {
  for (const [value, { name }] of Object.entries(offer.kits)) {
    const radio = find(`#rules [value="${value}"]`);
    if (radio) radio.nextElementSibling.firstChild.data = name;
    else if (value !== "usual") {
      const box = make("input", { type: "radio", name: "rules", value });
      find("#rules legend").after(make("label.choice", box, make("span", name)));
    }
  }
}

function nameAt(answers, seat) {
  const pick = answers.get(`pick_${seat}`);
  if (pick === null || pick === "new") return tidyName(answers.get(`name_${seat}`) ?? "");
  return pick && find(`#pick_${seat} [value="${pick}"]`).text;
}

/** Splits names, given in seat order, into `count` sides. */
function sidesOf(names, count) {
  const sideAt = (_, side) => ({ players: names.filter((_, seat) => seat % count === side) });
  return Array.from({ length: count }, sideAt);
}

function startWithoutServer(answers) {
  const [count, size] = answers.get("seating").split("x").map(Number);
  const names = Array.from({ length: count * size }, (_, seat) => nameAt(answers, seat));
  if (!canBeSeated(names)) return;
  const dealer = +answers.get("first_dealer");
  const seating = {
    sides: sidesOf(names, count),
    first_dealer: dealer < names.length ? dealer : 0,
  };
  const plain = offer.kits[answers.get("rules")];
  if (!OPTIONS.some((key) => answers.get(key))) return startHere(plain, seating);
  const isAsUsual = (key) => (answers.get(key) ?? "") === (offer.choice?.[key] ?? "");
  if (["rules", ...OPTIONS].every(isAsUsual)) return startHere(offer.kits.usual, seating);
  const text = `The game can start now by “${plain.name}” as it stands.`;
  const without = ["Start without the options", () => startHere(plain, seating)];
  askTable("New options need a connection", text, without, ["Not now"]);
}

listNewerRules();
startOnSubmit(form, () => startWithoutServer(new FormData(form)));

// Keep the seats in sessionStorage, so that they survive a visit to the house rules' editor.
try {
  const waiting = JSON.parse(sessionStorage.getItem(KEY));
  if (waiting) putBack(seats, waiting);
  const keepSeats = () => sessionStorage.setItem(KEY, JSON.stringify(answersIn(seats)));
  form.addEventListener("input", ({ target }) => seats.includes(target) && keepSeats());
  form.addEventListener("submit", () => sessionStorage.removeItem(KEY));
} catch {
  // Storage is switched off.
}
enterMovesOn(form, ".seat .field :is(input, select)");
keepTyped();
if (OPTIONS.some((key) => form.elements[key]?.value)) find("#options").open = true;
const namesHere = allRecords()
  .filter(({ game, role }) => game && role === "keeper" && !offer.group)
  .flatMap((record) => gameOf(record).sides.flatMap((side) => side.players));
offerNames(form, namesHere, (names) => lineUp(sidesOf(names, +form.elements.seating.value[0])));
