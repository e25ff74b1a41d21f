// Builds the open game's full score sheet, to print or share when the app is out of reach.

import { dayInWords, fill, make, named, pointsSpan, pressable } from "../components/elements.js";
import { figure } from "../components/typed_numbers.js";
import { itemsOf } from "./pricing.js";
import { nameRoom } from "./seats.js";
import { entryAt, kit, names, prices, sides, table } from "./table.js";

function sheetTable(caption, rows, foot) {
  const cell = (content, side) => make("td", { "data-side": names[side] }, content);
  const row = ([label, cells]) => make("tr", make("th", { scope: "row" }, label), cells.map(cell));
  const heads = names.map((name) => make("th", { scope: "col" }, named(name)));
  const head = make("thead", make("tr", make("td"), heads));
  const parts = [head, make("tbody", rows.map(row)), make("tfoot", row(foot))];
  const sheet = make("table", make("caption", caption), parts);
  const across = names.length > 3 ? "many" : names.length;
  const tag = [`div.scrolls.by-side.sheet.of-${across}`, ...nameRoom(names)].join(".");
  return make(tag, { tabindex: 0, role: "group", "aria-label": caption }, sheet);
}

function scoreCells(scores) {
  return scores.map((points) => points !== null && pointsSpan(points));
}

function roundTable(scores, index) {
  const round = index + 1;
  const items = sides.map((side) => itemsOf(prices, entryAt(round, side).tally ?? {}, round));
  // A round with only totals needs no table of its own, since the game's table has them.
  if (items.flat().every(({ part }) => part === "total")) return null;
  const nameOf = ({ part, label }) => `${part} ${label}`;
  const order = (item) => prices.parts.findIndex(([part]) => part === item.part);
  const kinds = new Map(items.flat().map((item) => [nameOf(item), item]));
  const cell = (kind) => (own) => {
    const item = own.find((each) => nameOf(each) === nameOf(kind));
    return item && [item.count > 0 && make("small", `(${item.count})`), pointsSpan(item.points)];
  };
  const rows = [...kinds.values()]
    .sort((one, other) => order(one) - order(other))
    .map((kind) => [kind.label, items.map(cell(kind))]);
  return sheetTable(`Round ${round}`, rows, ["This round", scoreCells(scores)]);
}

function asText(facts, rounds) {
  const { totals } = table.standings;
  const line = (name, side) => {
    const scores = rounds.map((row) => (row[side] === null ? "–" : figure(row[side])));
    return `${name}: ${figure(totals[side])} (${scores.join("; ")})`;
  };
  return [facts, ...names.map(line)].join("\n");
}

export function sheetOf() {
  const { scores, totals, begun, finished, leaders } = table.standings;
  const rounds = scores.slice(0, begun);
  const winners = leaders.map((side) => names[side]).join(" and ");
  const result =
    finished && begun ? ` ${leaders.length > 1 ? "A tie between" : "Won by"} ${winners}.` : "";
  const facts = `Hand and Foot, ${dayInWords(table.game.played_on)}. Rules: ${kit.name}.${result}`;
  const text = asText(facts, rounds);
  const copy = () => navigator.clipboard.writeText(text).then(() => fill(share, "Copied"));
  const share = pressable("button", navigator.share ? "Share" : "Copy", () => {
    // A person who closes the share sheet, or refuses the clipboard, needs no message.
    (navigator.share ? navigator.share({ text }) : copy()).catch(() => {});
  });
  const printIt = pressable("button.main", "Print", () => print());
  const rows = rounds.map((row, index) => [`Round ${index + 1}`, scoreCells(row)]);
  return [
    make("p", facts),
    sheetTable("The game", rows, ["Total", scoreCells(totals)]),
    make("div.rounds", rounds.map(roundTable)),
    make("div.actions", (navigator.share || navigator.clipboard) && share, printIt),
  ];
}
