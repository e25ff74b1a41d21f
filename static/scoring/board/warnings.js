// Shows a count's warnings on the scoreboard, until someone says that the count is right.

import { fill, find, make, named, pressable, secondLook } from "../../components/elements.js";
import { recall, remember } from "../../components/storage.js";
import { entryAt, names, placeOf, sides, table } from "../table.js";

const isAboutNotes = ({ code }) => code === "less-than-noted";

/** Returns a paragraph for each warning about a count that `wanted` accepts. */
export function warningsAt(round, side, wanted = Boolean) {
  return (entryAt(round, side).warnings ?? []).filter(wanted).map(({ text }) => make("p", text));
}

function accept(mark) {
  remember("accepted", [...(recall("accepted") ?? []), mark].slice(-20));
  drawWarnings();
}

/** Returns each side's warnings for a round. Earlier rounds show only those about notes. */
function warningsIn(round, isLatest) {
  const said = new Set();
  // A warning about the whole round is shown for the first side only.
  const isNew = ({ code }) =>
    !table.facts.said_once?.includes(code) || (!said.has(code) && said.add(code));
  return sides.map((side) => {
    const link = make("a", { href: placeOf(round, side) }, `Round ${round}, `, named(names[side]));
    const { revision, warnings = [] } = entryAt(round, side);
    // A later note raises a new warning about the same count, which must be accepted afresh.
    const mark = [revision, ...warnings.filter(isAboutNotes).map(({ text }) => text)].join(" ");
    const button = pressable("button.link", "It's right as it is", () => accept(mark));
    const found = warningsAt(round, side, isLatest ? isNew : isAboutNotes);
    const show = found.length > 0 && !recall("accepted")?.includes(mark);
    return show && secondLook(make("p", link), found, button);
  });
}

export function drawWarnings() {
  const { begun } = table.standings;
  const latestFirst = Array.from({ length: begun }, (_, back) => warningsIn(begun - back, !back));
  fill(find("#board-warnings"), latestFirst);
}
