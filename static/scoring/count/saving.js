// Handles Save and Cancel in the round form, with the questions that each may ask first.

import { find, named } from "../../components/elements.js";
import { askTable } from "../../components/question.js";
import { recall, remember } from "../../components/storage.js";
import { figure } from "../../components/typed_numbers.js";
import { sendWaiting } from "../live.js";
import { lacksCards, pointsOf } from "../pricing.js";
import {
  draftAt,
  entryAt,
  formPathOf,
  gameId,
  home,
  keepDraft,
  names,
  prices,
  queueSave,
  sides,
  sidesIn,
} from "../table.js";
import { typedIn } from "./boxes.js";
import { draftedSides, isAbandoned, open, storedAt, typedAt } from "./drafts.js";
import { againstNotes, mayHaveSkippedBooks } from "./miscounts.js";
import { dropsAFigure, readValues } from "./values.js";

let navigate;

function scoreOf(tally) {
  return tally ? figure(pointsOf(prices, tally, open.round)) : "no score";
}

/** Says in words how saving its draft would change a side's score. */
function changeIn(side) {
  const [from, to] = [storedAt(side), typedAt(side).tally].map(scoreOf);
  return [named(names[side]), storedAt(side) ? `: ${from} would become ${to}. ` : `: ${to}. `];
}

/** Opens a side's tab, and scrolls to the first visible element that matches `selector`. */
function showSide(side, selector) {
  if (side !== open.side) navigate(formPathOf(open.round, side), true);
  const target = [...document.querySelectorAll(selector)].find((each) => each.offsetParent);
  target?.scrollIntoView({ block: "center" });
  if (target?.inputMode === "none") target.focus();
}

function throwAway(drafted) {
  for (const side of drafted) keepDraft(open.round, side, null);
}

/** Saves the drafts of the `changed` sides, and goes back to the scoreboard. */
function store(changed) {
  const { round } = open;
  // Another tab may have saved a side while a question was on show.
  for (const side of changed.filter((each) => draftAt(round, each))) {
    const { base, values } = draftAt(round, side);
    const { tally } = entryAt(round, side);
    queueSave(round, side, base, typedAt(side).tally);
    const ticks = Object.entries(values).filter(([name]) => name.startsWith("as_"));
    if (!tally) remember("ticks", Object.fromEntries(ticks));
  }
  throwAway(changed);
  // The side that this phone counts first is the one that the next round opens on.
  const usual = recall("usual");
  if (changed.length && !(usual?.game === gameId && usual.round >= round)) {
    remember("usual", { game: gameId, round, side: changed[0] });
  }
  // Replace the history entry, or Back would reopen a saved round that looks like the next one.
  navigate(home, true);
  sendWaiting();
}

/** Yields the questions to ask before a save: [heading, text, safe button, confirm button]. */
function* questionsAbout(changed) {
  const { round } = open;
  for (const side of changed) {
    const { tally } = typedAt(side);
    const who = named(names[side]);
    if (storedAt(side) && (!tally || dropsAFigure(storedAt(side), tally))) {
      const heading = tally ? "Leave out the figure that was typed?" : "Take this score away?";
      const keep = () => {
        throwAway([side]);
        navigate(formPathOf(round, side), true);
      };
      const go = tally ? "Leave it out" : "Take it away";
      yield [heading, changeIn(side), [`Keep ${scoreOf(storedAt(side))}`, keep], go];
    }
    const missed = againstNotes(prices, tally, entryAt(round, side).deal, round);
    const place = `${gameId}.${round}.${side}`;
    // "No books?" is asked only once about each count.
    const isNew = !recall("asked")?.includes(place) && !mayHaveSkippedBooks(prices, storedAt(side));
    if (missed.length) {
      const text = [who, ".", missed.map((each) => ` ${each.text}`)];
      const look = () => showSide(side, `[id="${missed[0].field}"]`);
      yield ["Less than was noted", text, ["Look again", look], "Save as it is"];
    } else if (isNew && mayHaveSkippedBooks(prices, tally)) {
      remember("asked", [...(recall("asked") ?? []), place].slice(-20));
      const text = [who, ": many cards on the table, and not one book."];
      const look = () => showSide(side, ".lines .row input");
      yield ["No books?", text, ["Count the books", look], "No books: save it"];
    }
  }
  const toCheck = sidesIn(round).every(storedAt) ? changed : sidesIn(round);
  const short = toCheck.filter((side) => lacksCards(prices, typedAt(side).tally ?? {}));
  if (!short.length || !sidesIn(round).every((side) => typedAt(side).tally)) return;
  const who = short.map((side, index) => [index > 0 && ", ", named(names[side])]);
  yield [
    "Books, but no cards yet",
    [who, ": the cards on the table aren't counted. Saving completes the round."],
    ["Count the cards", () => showSide(short[0], ":is(.melded, .net) .row input")],
    "Save as it is",
  ];
}

function askInTurn(questions, changed) {
  const { done, value } = questions.next();
  if (done) return store(changed);
  const [heading, text, careful, goOn] = value;
  askTable(heading, text, careful, [goOn, () => askInTurn(questions, changed)]);
}

export function saveRound() {
  const abandoned = sides.find(isAbandoned);
  if (abandoned !== undefined) {
    const then = (act) => () => {
      act();
      saveRound();
    };
    return askTable(
      "A change that was never saved",
      changeIn(abandoned),
      [`Keep ${scoreOf(storedAt(abandoned))}`, then(() => throwAway([abandoned]))],
      ["Save that change too", then(() => open.seen.add(abandoned))],
    );
  }
  const changed = draftedSides().filter((side) => typedAt(side).tally || storedAt(side));
  const wrong = changed.find((side) => Object.keys(typedAt(side).errors).length);
  if (wrong !== undefined) {
    document.activeElement.blur();
    navigate(formPathOf(open.round, wrong), true);
    return showSide(wrong, "#count [aria-invalid]");
  }
  if (changed.length || storedAt(open.side)) return askInTurn(questionsAbout(changed), changed);
  const scoreNothing = () => {
    const values = typedIn(find("#count form"));
    values[values.as_total ? "total" : "adjust"] = "0";
    keepDraft(open.round, open.side, { base: open.entry.revision, values });
    saveRound();
  };
  const text = [named(names[open.side]), ": count the books and cards first."];
  const isNoted = readValues(prices, typedIn(find("#count form"))).tally;
  const anyway = isNoted ? "Save just what was noted" : "They scored nothing";
  askTable("Nothing is counted yet", text, ["Go on counting"], [anyway, scoreNothing]);
}

/** Asks what to do with the unsaved counts of the `drafted` sides, before leaving the form. */
function leave(event, drafted) {
  if (!drafted.length) return;
  event.preventDefault();
  event.stopPropagation();
  const goBack = () => {
    throwAway(drafted);
    navigate(home, true);
  };
  const choices = [["Go on counting"], ["Throw it away", goBack], ["Save it", saveRound]];
  askTable("This isn't saved", drafted.map(changeIn), ...choices);
}

export function startSaving(goTo) {
  navigate = goTo;
  find("#cancel").addEventListener("click", (event) => leave(event, draftedSides()));
  find("#count .top a").addEventListener("click", (event) => {
    leave(event, draftedSides().filter(storedAt));
  });
}
