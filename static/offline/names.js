// Reads players' names from a form, with the checks that the app would have made.

import { askTable } from "../components/question.js";

// MAX_NAME in scorekeeper/limits.py.
const MOST_LETTERS = 60;

/** Tidies a name, and removes the control characters and direction marks that the app refuses. */
export function tidyName(typed) {
  const shown = typed.replace(/\s+/g, " ").replace(/[\p{Cc}\p{Cs}\u202a-\u202e\ufffe\uffff]/gu, "");
  return shown.trim().normalize();
}

/** Whether these names can sit at one table. If not, a dialog says why. */
export function canBeSeated(names) {
  const keys = names.map((name) => name.normalize("NFKC").toUpperCase());
  const twice = names.find((name, seat) => name && keys.indexOf(keys[seat]) < seat);
  const isLong = names.some((name) => [...name].length > MOST_LETTERS);
  const fault = twice
    ? `${twice} has two seats. For two people, add an initial.`
    : isLong && `A name has at most ${MOST_LETTERS} characters.`;
  if (fault) askTable("That wasn't saved", fault, ["Change it"]);
  return !fault;
}
