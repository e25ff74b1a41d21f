// Builds the part of a game's menu that works without the app.

import { isPocket } from "../components/addresses.js";
import { make, named, pressable } from "../components/elements.js";
import { enterMovesOn } from "../components/next_box.js";
import { askTable } from "../components/question.js";
import { seatsOf } from "../scoring/seats.js";
import { forget, unsentRecords } from "../scoring/store.js";
import { amend, entryAt, gameId, names, sides, sidesIn, table } from "../scoring/table.js";
import { handOverOf, saveAsFile } from "./hand_over.js";
import { canBeSeated, tidyName } from "./names.js";

function seatsForm(change) {
  const { sides: seating, first_dealer } = table.game;
  const seats = seatsOf(seating);
  const seatFields = ([, value], seat) => {
    const id = `name_${seat}`;
    const box = make("input", { id, value, autocomplete: "off", autocapitalize: "words" });
    const deals = make("input", { type: "radio", name: "dealer", value: seat });
    deals.checked = seat === first_dealer;
    const label = make("label", { for: id }, `Seat ${seat + 1}`);
    const dealer = make("label.choice", deals, "Deals first");
    return make("div.panel", make("div.field", label, box), dealer);
  };
  const hasPartners = seats.length > seating.length;
  const form = make(
    "form",
    make("p", "Seats go to the left.", hasPartners && " Partners sit apart, never side by side."),
    seats.map(seatFields),
    make("div.actions", make("button.main", "Save")),
  );
  enterMovesOn(form, ".field input");
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const typed = seats.map((_, seat) => tidyName(form.elements[`name_${seat}`].value));
    if (!canBeSeated(typed)) return;
    const playersOf = (side) => typed.filter((_, seat) => seats[seat][0] === side);
    const renamed = seating.map((each, side) => ({ ...each, players: playersOf(side) }));
    change({ sides: renamed, first_dealer: +form.elements.dealer.value });
  });
  return form;
}

function leavingButton(change) {
  const choiceFor = (side) => {
    const hasLeft = !sidesIn(Infinity).includes(side);
    const last = table.standings.scores.findLastIndex((_, at) => entryAt(at + 1, side).tally) + 1;
    const lasts = sides.map((each) => table.game.left_after?.[each] ?? null);
    lasts[side] = hasLeft ? null : last;
    const label = [named(names[side]), hasLeft && ": back again"];
    const mayLeave = !table.standings.finished && sidesIn(Infinity).length > 2;
    return (hasLeft || mayLeave) && [label, () => change({ left_after: lasts })];
  };
  const choices = sides.map(choiceFor).filter(Boolean);
  const text = "That side keeps its points, and the others play on.";
  const ask = () => askTable("Who has left?", text, ["Change nothing"], ...choices);
  return choices.length > 0 && pressable("button", "A side has left", ask);
}

function endButton(change) {
  if (table.game.ended)
    return pressable("button", "Carry on playing", () => change({ ended: false }));
  const end = ["End the game", () => change({ ended: true })];
  const ask = () =>
    askTable("End the game early?", "The side that is ahead wins.", ["Go on playing"], end);
  return !table.standings.finished && pressable("button", "End the game early", ask);
}

function askToDelete() {
  const remove = () => {
    forget(gameId);
    document.querySelector("#way-out").click();
  };
  const text = "If it has not been sent, it is nowhere else, and can't come back.";
  askTable("Delete it from this phone?", text, ["Keep it"], ["Delete it", remove]);
}

function askToSaveFile() {
  const why =
    "If so, save the file. Open Scorekeeper at its new address in a new tab, tap “More”, " +
    "then “Settings”, then “Add games from a copy”, and choose the file. If not, the scores will go by themselves.";
  const save = ["Save the file", () => saveAsFile(handOverOf(unsentRecords()))];
  askTable("Does the computer have a new address?", why, save, ["Not now"]);
}

/** Returns the menu's buttons. `showScreen(heading, content)` puts a form in the menu's place. */
export function offlineChoices(showScreen) {
  const change = (set) => {
    amend(set);
    history.back();
  };
  const mayChange = table.role === "keeper" && !table.game.final_only;
  const hasFile = !isPocket && unsentRecords().length > 0;
  const showSeats = () => showScreen("Names and seats", seatsForm(change));
  return [
    mayChange && pressable("button", "Names, seats and first dealer", showSeats),
    mayChange && leavingButton(change),
    mayChange && endButton(change),
    !table.id && pressable("button", "Delete this game", askToDelete),
    hasFile && pressable("button", "Save unsent scores as a file", askToSaveFile),
  ];
}
