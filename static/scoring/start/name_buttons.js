// Shows a button for each regular player. A tap gives that player the next free seat, or frees it.

import { fill, make, named, pressable } from "../../components/elements.js";
import { namesOf } from "../seats.js";

// The same as REGULARS in scorekeeper/web/scoring/last_players.py.
const MOST_BUTTONS = 12;
// A word that would not fit beside the seat's number, on a button half as wide as a phone.
const LONG_WORD = /\p{L}{12}/u;

export function lineUp(sides) {
  return namesOf(sides).flatMap((name, side) => [side > 0 && " against ", named(name)]);
}

/** Returns a seat's list of players, which a new group lacks, and its box for a new name. */
function controlsOf(seat) {
  return { list: seat.querySelector("select"), box: seat.querySelector(".typed input") };
}

/** Returns the name that is picked or typed for a seat, or "". */
function nameIn(seat) {
  const { list, box } = controlsOf(seat);
  if (!list || list.value === "new") return box.value.trim();
  return list.value && list.selectedOptions[0].text;
}

function put(seat, name) {
  const { list, box } = controlsOf(seat);
  const option = [...(list?.options ?? [])].find((each) => +each.value && each.text === name);
  if (list) list.value = option?.value ?? (name && "new");
  box.value = option ? "" : name;
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

/** Opens a seat's box for a name that has no button, and puts the cursor in it. */
function askForName(seat) {
  const { list, box } = controlsOf(seat);
  if (list) list.value = "new";
  box.dispatchEvent(new Event("input", { bubbles: true }));
  box.focus();
  seat.scrollIntoView({ block: "center" });
}

/**
 * Adds a button for each name in the form's `.name-buttons`, and for `moreNames` if there is room.
 * Once no seat is free, `whenFull` is given the seated names, and returns the text to show below.
 */
export function offerNames(form, moreNames = [], whenFull = () => "") {
  const place = form.querySelector(".name-buttons");
  const known = new Set([...JSON.parse(place.dataset.names), ...moreNames.filter(Boolean)]);
  const names = [...known].slice(0, MOST_BUTTONS).sort(new Intl.Collator().compare);
  if (!names.length) return;
  const seats = () => [...form.querySelectorAll(".seat")].filter((seat) => seat.offsetParent);
  const freeSeat = () => seats().find((seat) => !nameIn(seat));
  const prompt = make("p.prompt", { "aria-live": "polite" });
  const outcome = make("p", { role: "status" });
  const someoneNew = pressable("button.someone-new", "Someone new", () => askForName(freeSeat()));
  const buttons = names.map((name) =>
    pressable(
      LONG_WORD.test(name) ? "button.whole-row" : "button",
      [make("b"), named(name)],
      () => {
        const taken = seats().find((seat) => nameIn(seat) === name);
        const seat = taken ?? freeSeat();
        if (seat) put(seat, taken ? "" : name);
      },
    ),
  );
  function draw() {
    const seated = seats().map(nameIn);
    for (const [index, button] of buttons.entries()) {
      const number = seated.indexOf(names[index]) + 1;
      button.setAttribute("aria-pressed", number > 0);
      fill(button.firstChild, number > 0 && `${number}`);
    }
    const next = seated.indexOf("");
    // biome-ignore lint/performance/useDomNodeTextContent: CSS hides the other seatings' hints.
    const hint = seats()[next]?.querySelector(".pair .hint").innerText.trim();
    const asking = [make("b", `Tap the player for seat ${next + 1}`), make("small", hint)];
    const full = [make("b", "Every seat is taken"), make("small", "Tap a name to free its seat")];
    fill(prompt, next < 0 ? full : asking);
    fill(outcome, next < 0 && make("b", whenFull(seated)));
    someoneNew.disabled = next < 0;
  }
  // The outcome goes below the buttons, so that they don't move when it grows to two lines.
  place.append(prompt, make("div", [...buttons, someoneNew]), outcome);
  form.addEventListener("input", draw);
  addEventListener("pageshow", draw);
  draw();
}
