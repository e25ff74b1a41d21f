// Draws the scoreboard, and the arithmetic of one score.

import { isPocket } from "../../components/addresses.js";
import {
  fill,
  find,
  findAll,
  itemTable,
  make,
  named,
  pointsSpan,
  secondLook,
} from "../../components/elements.js";
import { recall } from "../../components/storage.js";
import { figure } from "../../components/typed_numbers.js";
import { inRound, itemsOf, lacksCards } from "../pricing.js";
import { dealersOf, nameRoom } from "../seats.js";
import {
  draftAt,
  entryAt,
  formPathOf,
  gameId,
  kit,
  names,
  needsIn,
  placeOf,
  prices,
  sides,
  sidesIn,
  table,
  toCount,
} from "../table.js";
import { warningsAt } from "./warnings.js";

const mayScore = () => Boolean(find("#count"));

function roundHeading({ finished, playedOut, next }) {
  const planned = prices.end.rounds;
  if (finished) return playedOut || table.game.final_only ? "Game over" : "Ended early";
  if (next > planned) return `Extra round ${next}`;
  if (planned === 1) return "One round";
  return planned ? `Round ${next} of ${planned}` : `Round ${next}`;
}

/** Returns the large words at the top: what the first meld needs, or who won. */
function banner({ finished, begun, leaders, next, playing }) {
  if (finished && !begun) return make("p", "Ended with no score");
  if (finished) {
    const winners = leaders.map((side) => make("b.words", named(names[side])));
    return [make("p", leaders.length > 1 ? "A tie between" : "Won by"), winners];
  }
  const needs = needsIn(playing);
  const large = (need) => make(typeof need === "string" ? "b.words" : "b", figure(need ?? "?"));
  const bySide = needs.map(([side, need]) => make("span", large(need), named(names[side])));
  const differ = needs.some(([, need]) => need !== needs[0][1]);
  const label = playing > next ? `Round ${playing} will need` : "First meld needs";
  return [make("p", label), differ ? bySide : large(needs[0][1])];
}

function lead({ finished, leaders, totals }) {
  if (leaders.length > 1) return finished ? "Tied" : "Tied for the lead";
  const rivals = sidesIn(Infinity).map((side) => totals[side]);
  const [best, second] = rivals.sort((one, other) => other - one);
  if (rivals.length < 2) return "Won";
  return `${finished ? "Won" : "Ahead"} by ${figure(best - second)}`;
}

/** Says who deals a round, if that is one of this side's players. */
function dealerNote({ next, playing }, side) {
  const [dealing, dealer] = dealersOf(table.game, playing).at(-1);
  if (dealing !== side) return null;
  const round = playing > next && ` round ${playing}`;
  if (dealer && dealer !== names[side]) return [named(dealer), " deals", round];
  return `Deals${round || " this round"}`;
}

/** Returns a side's name, remarks and total. `missing` has the sides that a begun round lacks. */
function sideTotal(standings, side, missing) {
  const { finished, begun, leaders, next, playing, totals } = standings;
  const wonThis = finished && begun > 0 && `${leaders}` === `${side}`;
  const remarks = [
    begun && leaders.includes(side) && [lead(standings), missing.length > 0 && " so far"],
    missing.includes(side) && "Still to count",
    !finished && (!missing.length || playing > next) && dealerNote(standings, side),
    !sidesIn(Infinity).includes(side) && "Left the game",
    table.facts.series && `Series: ${table.facts.series[side] + wonThis} won`,
  ];
  const lines = remarks.filter(Boolean).map((remark) => make("small", remark));
  const who = make("div", make("b", named(names[side])), lines);
  return make(`li.side-${side}`, who, pointsSpan(totals[side]));
}

function cell({ scores, next, begun }, round, side) {
  const { tally, unsent } = entryAt(round, side);
  const drafted = mayScore() && draftAt(round, side);
  if (tally) {
    const short = round >= next && lacksCards(prices, tally);
    const note = (unsent && "not sent yet") || (short && "no cards yet");
    const remark = drafted ? "change not saved" : note;
    const points = pointsSpan(scores[round - 1][side]);
    return make("a", { href: placeOf(round, side) }, points, remark && make("small", remark));
  }
  if (!sidesIn(round).includes(side)) return make("small", "left");
  const isAhead = round > Math.max(next, begun);
  const words = make("small", drafted ? "not saved" : isAhead ? "count ahead" : "to count");
  // A later round can be counted only by a side that has counted the round before it.
  if (isAhead && !(mayScore() && entryAt(round - 1, side).tally)) return null;
  return mayScore() ? make("a", { href: formPathOf(round, side) }, words) : words;
}

function roundRows(standings) {
  const { finished, begun, next } = standings;
  const length = finished ? begun : Math.max(prices.end.rounds ?? begun + 1, next, begun);
  const needs = prices.minimum.by_round;
  return Array.from({ length }, (_, index) => {
    const round = index + 1;
    const meld = needs && make("small", `meld ${figure(inRound(needs, round))}`);
    const heading = table.game.final_only ? "Final" : [needs ? `${round} ` : `${round}`, meld];
    const cells = sides.map((side) =>
      make("td", { "data-side": names[side] }, cell(standings, round, side)),
    );
    return make(round === next && !finished ? "tr.now" : "tr", make("th", heading), cells);
  });
}

function reminder({ next, playing }, counting) {
  const tied =
    next > prices.end.rounds && !counting ? "The lead is tied, so everyone plays on. " : "";
  const target = prices.end.target ? ` Playing to ${figure(prices.end.target)}.` : "";
  return tied + inRound(prices.goOut, playing) + target;
}

function drawScoreButton(next, uncounted, counting) {
  // Open on the side that this phone usually scores, if that side still has to count.
  const usual = recall("usual");
  const side = usual?.game === gameId && uncounted.includes(usual.side) ? usual.side : uncounted[0];
  find("#score").href = formPathOf(next, side);
  fill(find("#score span"), `Score round ${next}`, counting && [": ", named(names[side])]);
}

/** Shows each part of the scoreboard whose `data-while` conditions all hold. */
function showParts(counting) {
  const { id, role, game, facts, waiting, standings } = table;
  const { finished, next, playing } = standings;
  const exists = !table.problem?.deleted;
  const keeps = role === "keeper";
  const hasEmptySeat = game.sides.some(({ players }) => !players.every(Boolean));
  const holds = {
    playing: exists && !finished,
    over: exists && finished,
    dealing: !finished && !(counting && playing === next),
    stored: id,
    joinable: id && !isPocket,
    sent: id && !waiting.length,
    titled: game.title,
    nameless: keeps && hasEmptySeat && !game.sides.some(({ name }) => name),
    won: standings.begun > 0,
    ranked: id && keeps && !facts.at_night,
    "copy-due": id && keeps && facts.copy_due,
    rematched: facts.rematch,
    "may-rematch": keeps && !facts.at_night && !facts.rematch,
    "handing-in": facts.at_night && role === "player",
  };
  for (const part of findAll("[data-while]")) {
    part.hidden = !part.dataset.while.split(" ").every((condition) => holds[condition]);
  }
}

export function drawBoard(isDisplay) {
  const { standings, game } = table;
  const { finished, next } = standings;
  const uncounted = finished ? [] : toCount(next);
  const counting = !finished && uncounted.length < sidesIn(next).length;
  table.seenEnded = game.ended;
  find("#board").className = ["screen", ...(isDisplay ? [] : nameRoom(names))].join(" ");
  fill(find("#board .title"), named(game.title));
  fill(find("#rules-name"), "Rules: ", named(kit.name));
  fill(find("#deal"), prices.deal);
  const heads = names.map((name) => make("th", named(name)));
  fill(find("#rounds thead tr"), make("th", "Round"), heads);
  fill(find("#round"), roundHeading(standings));
  fill(find("#needs"), banner(standings));
  const totals = sides.map((side) => sideTotal(standings, side, counting ? uncounted : []));
  fill(find("#totals"), totals);
  fill(find("#go-out"), !finished && reminder(standings, counting));
  fill(find("#rounds tbody"), roundRows(standings));
  showParts(counting);
  if (mayScore() && !finished) drawScoreButton(next, uncounted, counting);
}

export function drawArithmetic(round, side) {
  const { tally } = entryAt(round, side);
  const found = warningsAt(round, side);
  const sum = tally
    ? itemTable(itemsOf(prices, tally, round), prices.sumLabel)
    : make("p", "Not counted yet.");
  fill(find("#arithmetic h1"), table.game.final_only ? "Final total" : `Round ${round}`);
  fill(find("#items"), make("h2", named(names[side])), sum, found.length > 0 && secondLook(found));
  const keeperOnly = Boolean(table.facts.totals_stand) && table.role !== "keeper";
  find("#keeper-only").hidden = !keeperOnly;
  find("#arithmetic .actions")?.toggleAttribute("hidden", keeperOnly);
  find("#arithmetic .main")?.setAttribute("href", formPathOf(round, side));
}
