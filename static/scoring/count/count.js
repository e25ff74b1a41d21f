// The round form. Each touch is stored as a draft at once, and Save turns the drafts into counts.

import { afterPaint, fill, find, findAll, make, named } from "../../components/elements.js";
import { recall } from "../../components/storage.js";
import { figure } from "../../components/typed_numbers.js";
import { inRound, itemsOf, pointsOf, totalOf } from "../pricing.js";
import {
  draftAt,
  entryAt,
  formPathOf,
  keepDraft,
  names,
  prices,
  sides,
  sidesIn,
  table,
  waitingAt,
} from "../table.js";
import { countRow, equip, showErrors, typedIn, typeInto } from "./boxes.js";
import { draftedSides, isAbandoned, open, storedAt, typedAt } from "./drafts.js";
import { placePad, startPad } from "./pad.js";
import { saveRound, startSaving } from "./saving.js";
import { fieldOf, PARTS_IN, readValues, sameValues, valuesOf } from "./values.js";
import { checkSoon, clearWarnings, startWarnings } from "./warnings.js";

let form;
// Whether the form shows a draft. Another tab may since have saved that draft, or thrown it away.
let showsDraft = false;

/** Draws what the form adds up to, and any errors in its boxes. A touch waits only for this. */
function drawTotal({ tally, errors }) {
  fill(find("#typed"), figure(pointsOf(prices, tally ?? {}, open.round)));
  // A minus with no digits yet is not a mistake until the box is left.
  const typing = document.activeElement;
  if (/[−-]$/.test(typing.value)) delete errors[typing.name];
  showErrors(form, errors);
}

/** Draws the game's totals as Save would leave them. `tallies` has each side's tally, or null. */
function drawAfterSave(round, side, tallies) {
  const { scores, totals } = table.standings;
  const typed = (each) => pointsOf(prices, tallies[each] ?? {}, round);
  const after = sides.map((each) => totals[each] - (scores[round - 1]?.[each] ?? 0) + typed(each));
  const rivals = sidesIn(round).filter((each) => each !== side);
  const best = Math.max(...rivals.map((each) => after[each]));
  const gap = rivals.length && after[side] - best;
  const distance = Math.abs(gap) === Math.abs(after[side]) ? "" : ` by ${figure(Math.abs(gap))}`;
  const lead = gap ? `${gap > 0 ? "ahead" : "behind"}${distance}` : "tied";
  // A lead means nothing until the other sides are counted too.
  const place = rivals.every((each) => tallies[each]) ? ` · ${lead}` : "";
  // Noted books show in the form, but Save stores nothing for a side until it is touched.
  const standing = tallies[side] ? `After Save: ${figure(after[side])}${place}` : "";
  fill(find("#after"), standing || `Before this round: ${figure(after[side])}`);
  const line = (each) => {
    const remark = !tallies[each] && [" ", make("small", "still to count")];
    return make("tr", make("th", named(names[each]), remark), make("td", figure(after[each])));
  };
  fill(find("#after-all tbody"), sides.map(line));
}

/** Draws the rest of the form: the sections' sums, Save's label, the game's totals and warnings. */
function drawDetails() {
  const { round, side } = open;
  const { tally } = readValues(prices, typedIn(form));
  const items = itemsOf(prices, tally ?? {}, round);
  for (const sum of form.querySelectorAll("[data-sum]")) {
    fill(sum, figure(totalOf(items.filter((item) => item.part === sum.dataset.sum))));
  }
  const tallies = sides.map((each) => (isAbandoned(each) ? storedAt(each) : typedAt(each).tally));
  const others = draftedSides().filter((each) => each !== side && !isAbandoned(each));
  const onlyNoted = tally && !tallies[side];
  const words = onlyNoted ? ["Save other", "Save others"] : ["Save both", "Save all"];
  fill(find("#count .bar .main"), others.length ? words[+(others.length > 1)] : "Save");
  form.querySelector("#discard").hidden = !showsDraft;
  drawAfterSave(round, side, tallies);
  checkSoon(round, side, tallies);
}

/**
 * Returns the values that the form opens with. A side that has not counted gets the way of entering
 * that was used last, unless that would hide its notes.
 */
function startingValues(entry) {
  const values = valuesOf(prices, entry);
  if (entry.tally) return values;
  const ticks = recall("ticks") ?? {};
  const { as_lines, as_total, ...forCards } = ticks;
  return Object.keys(values).length ? { ...forCards, ...values } : ticks;
}

function loadForm() {
  open.entry = entryAt(open.round, open.side);
  typeInto(form, draftAt(open.round, open.side)?.values ?? startingValues(open.entry));
}

export function drawCount() {
  const { round, side } = open;
  // Never load another phone's count into an open form, or the next tap would add to it unnoticed.
  const stored = entryAt(round, side);
  const hasNewNotes = stored.revision !== open.entry.revision && !stored.tally && !open.entry.tally;
  const draft = draftAt(round, side);
  if (hasNewNotes && !draft && !find(".answered")) loadForm();
  // Save stores the draft, which another tab may have changed, saved or thrown away.
  if (showsDraft && !draft) loadForm();
  if (draft && !sameValues(draft.values, typedIn(form))) typeInto(form, draft.values);
  fill(find("#count-needs"), `meld ${figure(table.standings.minimums(round)[side])}`);
  find("#count-needs").hidden = table.game.final_only;
  find("#paper-stands").hidden = !table.facts.totals_stand || table.role === "keeper";
  findAll("#count nav a").forEach((tab, each) => {
    fill(tab, named(names[each]));
    tab.href = formPathOf(round, each);
    if (each === side) tab.setAttribute("aria-current", "page");
    else tab.removeAttribute("aria-current");
    const mark = draftAt(round, each) ? "changed" : entryAt(round, each).tally && "counted";
    tab.hidden = each !== side && !sidesIn(round).includes(each);
    tab.className = (each !== side && mark) || "";
  });
  showsDraft = Boolean(draft);
  drawTotal(readValues(prices, typedIn(form)));
  drawDetails();
}

export function openCount(round, side) {
  if (round !== open.round || find("#count").hidden) open.seen.clear();
  open.seen.add(side);
  Object.assign(open, { round, side });
  fill(find("#count h1"), table.game.final_only && round === 1 ? "Final total" : `Round ${round}`);
  for (const row of prices.rows) {
    const worth = figure(inRound(row.points, round));
    const label = document.getElementById(fieldOf(row)).labels[0];
    fill(label.querySelector("small"), row.yes ? worth : `${worth} each`);
  }
  loadForm();
  clearWarnings();
  placePad();
}

/**
 * Stores the form's values as a draft, or drops the draft if they match the saved count. If a side
 * has only notes and `isCounted` is true, the draft is kept even when it just repeats the notes.
 */
function keepTyping(values, isCounted) {
  const { round, side, entry } = open;
  const { base } = draftAt(round, side) ?? { base: entry.revision };
  const matches = (each) => (each.tally || !isCounted) && sameValues(values, startingValues(each));
  const matched = [entryAt(round, side), entry].find(matches);
  keepDraft(round, side, matched ? null : { base, values });
  open.entry = matched ?? entry;
  showsDraft = !matched;
}

/** Changes the way of entering, and fills its points boxes with the value of what was counted. */
function changeWay(way) {
  const { tally } = readValues(prices, { ...typedIn(form), as_total: "" });
  const items = itemsOf(prices, tally ?? {}, open.round);
  for (const part of way.split(" ").filter(Boolean)) {
    const counted = items.filter((item) => PARTS_IN[part].includes(item.part));
    const points = totalOf(counted) * (part === "left" ? -1 : 1);
    const box = form.elements[part];
    if (counted.length && !box.value) box.value = `${points}`.replace("-", "−");
  }
  form.dataset.way = way;
}

/** Empties the hidden points boxes that include this field, since they are now out of date. */
function forgetFigures(name) {
  for (const [part, parts] of Object.entries(PARTS_IN)) {
    const box = document.getElementById(part);
    if (box.value && part !== name && parts.includes(name.split(".")[0])) box.value = "";
  }
}

/** Builds the round form's rows from the price list, and attaches its listeners. */
export function startCounting(goTo) {
  form = find("#count form");
  for (const [part, label] of prices.parts) {
    const rows = prices.rows.filter((row) => row.part === part).map((row) => countRow(row, label));
    fill(find(`[data-label="${part}"]`), label);
    find(`[data-rows="${part}"]`)?.append(...rows);
  }
  fill(find("#sum-label"), prices.sumLabel);
  find("#count nav").append(...sides.map(() => make("a")));
  equip(form);
  startPad();
  startSaving(goTo);
  startWarnings();
  form.addEventListener("input", ({ target }) => {
    const isWay = target.name === "way";
    if (isWay) changeWay(target.value);
    forgetFigures(target.name);
    const values = typedIn(form);
    const read = readValues(prices, values);
    keepTyping(values, !isWay && read.tally !== null);
    drawTotal(read);
    afterPaint(drawDetails);
    if (!isWay) return;
    scrollTo(0, 0);
    placePad();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    // A count that the app refused must be saved again, even if nothing in it was changed.
    if (waitingAt(open.round, open.side).some((save) => save.refusal)) {
      keepDraft(open.round, open.side, { base: open.entry.revision, values: typedIn(form) });
    }
    saveRound();
  });
  find("#discard button").addEventListener("click", () => {
    keepDraft(open.round, open.side, null);
    loadForm();
    placePad();
    drawCount();
  });
}
