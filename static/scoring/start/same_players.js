// Home's main button seats the last players again, and "Change partners" pairs them another way.

import { fill, find, make } from "../../components/elements.js";
import { askTable } from "../../components/question.js";
import { gameOf } from "../store.js";
import { lineUp } from "./name_buttons.js";

const US_AND_THEM = [{ players: ["", ""] }, { players: ["", ""] }];

const form = find("#start");
// `otherButton` is hidden. It submits the seating that "Change partners" chose.
const [button, otherButton] = form.querySelectorAll("[name=sides]");
const partners = find("#partners");
let offeredDay = button.dataset.playedOn;

export function sidesOn(pressed) {
  const sides = JSON.parse(pressed?.value ?? "[]");
  return sides.length ? sides : US_AND_THEM;
}

function otherPairings() {
  const sides = sidesOn(button);
  const players = sides.flatMap((side) => side.players);
  const areTwoPairs = sides.length === 2 && sides.every((side) => side.players.length === 2);
  if (!areTwoPairs || !players.every(Boolean)) return [];
  const [first, second, third, fourth] = players;
  return [
    [{ players: [first, third] }, { players: [second, fourth] }],
    [{ players: [first, fourth] }, { players: [second, third] }],
  ];
}

/**
 * Puts a game's players on the Start button, unless the button shows a later day's game. With
 * `onlyIfLater`, a game of the same day doesn't replace it either.
 */
export function offerPlayersOf(game, onlyIfLater) {
  const day = game?.played_on ?? "";
  if (!game || day < offeredDay || (onlyIfLater && day === offeredDay)) return;
  offeredDay = day;
  button.value = JSON.stringify(game.sides);
  fill(button.querySelector("small"), lineUp(game.sides));
  partners.hidden = !otherPairings().length;
}

/** Puts the players of this phone's latest game on the Start button, as last_players.py does. */
export function offerLastPlayers(records, group) {
  const hasNames = ({ name, players }) => name || players.some(Boolean);
  const games = records
    .filter((each) => each.role === "keeper" && !each.facts?.at_night)
    .filter((each) => !group || each.group === group)
    .map(gameOf)
    .filter(({ deleted, sides }) => !deleted && sides.some(hasNames));
  games.sort((one, other) => (other.played_on ?? "").localeCompare(one.played_on ?? ""));
  offerPlayersOf(games[0]);
}

partners.addEventListener("click", () => {
  const startWith = (sides) => () => {
    otherButton.value = JSON.stringify(sides);
    form.requestSubmit(otherButton);
  };
  const choices = otherPairings().map((sides) => [
    make("span.pairing", lineUp(sides)),
    startWith(sides),
  ]);
  askTable("Who are partners?", "The game starts when you choose.", ...choices, ["Not now"]);
});
