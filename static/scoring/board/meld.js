// The screen "Count my meld", which compares some cards with the minimum. It stores nothing.

import { fill, find, make, named } from "../../components/elements.js";
import { figure } from "../../components/typed_numbers.js";
import { countRow, equip, isRare, showErrors, typedIn, typeInto } from "../count/boxes.js";
import { readValues } from "../count/values.js";
import { itemsOf, totalOf } from "../pricing.js";
import { names, needsIn, prices, table } from "../table.js";
import { canBeMelded } from "./first_meld.js";

let hand;
// 1 if the person has switched to the next round, because the last one isn't counted here yet.
let roundsAhead = 0;

function verdict({ held, melds }, need, who) {
  if (need === null) return make("p.notice", who, "The last round must be counted first.");
  if (typeof need === "string") return make("p.notice", who, `This round needs ${need}.`);
  if (!held) return make("p.notice", who, `You need ${figure(need)}.`);
  if (held >= need && !melds) {
    return make("p.notice", who, "Not a meld yet. ", make("small", prices.melds.rule));
  }
  if (held >= need) return make("p.notice.good", who, `Enough! You need ${figure(need)}.`);
  return make("p.notice", who, `${figure(need - held)} more to reach ${figure(need)}.`);
}

export function drawMeld() {
  const { playing } = table.standings;
  const round = playing + roundsAhead;
  const { tally, errors } = readValues(prices, typedIn(hand));
  const held = totalOf(itemsOf(prices, tally ?? {}, round));
  // A game that a phone began under an earlier release has no `melds` in its price list.
  const cards = { held, melds: !prices.melds || canBeMelded(prices.melds, tally?.melded ?? {}) };
  const needs = needsIn(round);
  const differ = needs.some(([, need]) => need !== needs[0][1]);
  const bySide = needs.map(([side, need]) => verdict(cards, need, [named(names[side]), ": "]));
  showErrors(hand, errors);
  fill(hand.querySelector("output"), figure(held));
  fill(find("#verdict"), differ ? bySide : verdict(cards, needs[0][1]));
  fill(find("#meld-round"), `Round ${round}`);
  const otherRound = find("#other-round");
  otherRound.hidden = playing >= prices.end.rounds;
  fill(otherRound, `Switch to round ${playing + 1 - roundsAhead}`);
}

export function clearMeld() {
  roundsAhead = 0;
  typeInto(hand, {});
  drawMeld();
}

/** Whether a row's cards can be in a first meld. Threes that are melded only to go out can't. */
function canOpen(row) {
  const [, ranks, , hasWilds] = prices.melds?.rows.find(([key]) => key === row.key) ?? [];
  return !prices.melds || ranks > 0 || hasWilds;
}

export function startMeld() {
  hand = find("#meld form");
  const rows = prices.rows.filter((row) => row.part === "melded" && !isRare(row) && canOpen(row));
  find("#hand").append(...rows.map((row) => countRow(row, "Meld", "hand-")));
  equip(hand);
  hand.addEventListener("input", drawMeld);
  find("#empty-hand").addEventListener("click", () => {
    typeInto(hand, {});
    drawMeld();
  });
  find("#other-round").addEventListener("click", () => {
    roundsAhead = 1 - roundsAhead;
    drawMeld();
  });
}
