// Draws the notices above the scores, about the connection and about counts that the app questions.

import { fill, find, itemTable, make, named, pressable } from "../../components/elements.js";
import { figure } from "../../components/typed_numbers.js";
import { connectionNotice } from "../../offline/notices.js";
import { sendWaiting } from "../live.js";
import { itemsOf, pointsOf } from "../pricing.js";
import { isQuestioned, otherQuestion } from "../store.js";
import { formPathOf, gameId, home, names, prices, settle, table, waitingAt } from "../table.js";

/** Returns a button that drops a questioned save. It saves `tally` instead, if that is given. */
function choice(label, save, tally, replaces) {
  // With the save's id on it, `fill` never reuses a pressed button for another question.
  return pressable("button", [{ "data-save": save.operation }, label], () => {
    settle(save, tally, replaces);
    sendWaiting();
  });
}

function question(save, heading, text, choices, ...details) {
  const title = make("h2", `Round ${save.round}, `, named(names[save.side]), `: ${heading}`);
  return make("div.notice.bad", title, make("p", text), make("div.buttons", choices), ...details);
}

/** Joins two tallies in which partners counted a section each. Returns null if they don't fit. */
function together(mine, theirs) {
  if (!mine || !theirs) return null;
  const both = { ...theirs, ...mine };
  const parts = Object.keys(both);
  const agree = (part) => JSON.stringify(theirs[part] ?? both[part]) === JSON.stringify(both[part]);
  const addsUp = !("total" in both) && !("cards" in both && ("melded" in both || "left" in both));
  const isMore = [mine, theirs].every((each) => Object.keys(each).length < parts.length);
  return parts.every(agree) && addsUp && isMore ? both : null;
}

/** Asks which is right: `mine`, or the count that another phone saved first. */
function twoCounts(save, mine) {
  const { tally: theirs, revision, phone } = save.clash;
  const both = together(mine, theirs);
  const worth = (tally) => (tally ? figure(pointsOf(prices, tally, save.round)) : "not counted");
  const detail = (whose, tally) => {
    const items = itemsOf(prices, tally ?? {}, save.round);
    const sum = items.length ? itemTable(items, prices.sumLabel) : make("p", worth(tally));
    return [make("h3", whose), sum];
  };
  const text = both ? "Each phone counted a different part." : "Which one is right?";
  const choices = [
    both && choice(`Put them together: ${worth(both)}`, save, both, revision),
    choice(`Keep this phone's: ${worth(mine)}`, save, mine, revision),
    choice(`Keep the other: ${worth(theirs)}`, save),
  ];
  const other = ["The other", phone && [" (", named(phone), ")"]];
  const details = [detail("This phone", mine), detail(other, theirs)];
  return question(save, "two different counts", text, choices, details);
}

/** Asks about a count that arrived after the game was ended, or its totals entered from paper. */
function tooLate(save, mine) {
  const sendAgain = (label) => choice(label, save, mine, save.replaces);
  const choices = save.clash.ended
    ? [sendAgain("Add it to the result"), choice("Throw it away", save)]
    : [
        choice("Keep the totals, and throw this away", save),
        make("a.button", { href: `${home}/changes` }, "See who entered them"),
        sendAgain("They are undone: send it again"),
      ];
  const worth = figure(pointsOf(prices, mine ?? {}, save.round));
  return question(save, `${worth} was not added`, save.clash.error, choices);
}

function questionAbout(save) {
  const { round, side, clash } = save;
  // The count may have been corrected on this phone since the save that is in question.
  const mine = waitingAt(round, side).at(-1).tally;
  if (clash?.final_totals || clash?.ended) return tooLate(save, mine);
  if (clash) return twoCounts(save, mine);
  const text = "The rules have changed, and this count has a row that they no longer have.";
  const check = make("a.button", { href: formPathOf(round, side) }, "Check it and save again");
  return question(save, "not saved yet", text, [check, choice("Throw it away", save)]);
}

export function drawQuestions() {
  const questions = table.waiting.filter(isQuestioned).map(questionAbout);
  const href = otherQuestion(gameId);
  const other = href && make("a", { href }, "An earlier game has a count to settle.");
  fill(find("#notices"), connectionNotice(), questions, other && make("p.notice", other));
}
