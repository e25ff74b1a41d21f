// Converts between the round form's values and a tally, as web/scoring/count_form.py does.
// Values are text by field name. A tick is "y", and an empty field is left out. A part that is
// typed as points has a tick of its own, such as `as_left`. Drafts are stored in this shape.

import { figure, readSum } from "../../components/typed_numbers.js";
import { countOf } from "../pricing.js";

const SECTIONS = ["lines", "melded", "left"];

/** For each box of points, the parts of a tally that its figure includes. */
export const PARTS_IN = {
  lines: ["lines"],
  melded: ["melded"],
  left: ["left"],
  cards: ["melded", "left", "cards"],
  total: ["lines", "melded", "left", "cards", "adjust"],
};

/** Returns the `as_` ticks for a way of entering a score. A way lists parts: "melded left". */
export function ticksOf(way) {
  return Object.fromEntries((way ? way.split(" ") : []).map((part) => [`as_${part}`, "y"]));
}

export function wayOf(values) {
  const parts = values.as_total ? ["total"] : values.as_cards ? ["lines", "cards"] : SECTIONS;
  return parts.filter((part) => values[`as_${part}`]).join(" ");
}

export function fieldOf(row) {
  return `${row.part}.${row.key}`;
}

export function fieldsInUse(prices, values) {
  if (values.as_total) return ["total"];
  const counted = (part) => prices.rows.filter((row) => row.part === part).map(fieldOf);
  const section = (part) => (values[`as_${part}`] ? part : counted(part));
  const cards = values.as_cards ? ["cards"] : ["melded", "left"].flatMap(section);
  return [section("lines"), cards, "adjust"].flat();
}

/** Reads a field. Returns its number, null if it is empty, or a sentence that says what is wrong. */
export function readField(prices, name, text) {
  if (!text) return null;
  const isCount = name.includes(".");
  if (text === "y" && prices.rows.some((row) => row.yes && fieldOf(row) === name)) return 1;
  const number = readSum(text, name === "left", prices.most.letters);
  const most = isCount ? prices.most.count : prices.most.points;
  if (Number.isNaN(number)) return "Type a whole number, or a sum such as 12+9.";
  if (number < 0 && (isCount || name === "melded")) return "This can't be negative.";
  if (number < -most) return `This can't be less than ${figure(-most)}.`;
  return number > most ? `This can't be more than ${figure(most)}.` : number;
}

/** Reads the form's values as {tally, errors}. The tally is null if every box is empty. */
export function readValues(prices, values) {
  const errors = {};
  let tally = null;
  for (const name of fieldsInUse(prices, values)) {
    const number = readField(prices, name, values[name]);
    if (number === null) continue;
    tally ??= {};
    const [part, key] = name.split(".");
    if (typeof number === "string") errors[name] = number;
    else if (key && number) tally[part] = { ...tally[part], [key]: number };
    else if (!key && (number || part !== "adjust")) tally[part] = number;
  }
  return { tally, errors };
}

/** Returns the form's values for an entry's saved tally, or else for its notes. */
export function valuesOf(prices, entry) {
  const tally = entry.tally ?? { lines: entry.deal };
  const values = {};
  for (const row of prices.rows) {
    const count = countOf(row, tally);
    if (count) values[fieldOf(row)] = row.yes ? "y" : `${count}`;
  }
  for (const [part, points] of Object.entries(tally)) {
    if (typeof points !== "number") continue;
    values[part] = `${points}`.replace("-", "−");
    if (part !== "adjust") values[`as_${part}`] = "y";
  }
  return entry.tally && !Object.keys(values).length ? { adjust: "0" } : values;
}

export function sameValues(one, other) {
  return Object.keys({ ...one, ...other }).every((name) => one[name] === other[name]);
}

/** Whether the tally `before` has a part typed as points, and `after` has nothing in its place. */
export function dropsAFigure(before, after) {
  return ["lines", "melded", "left", "cards"].some((part) => {
    const instead = ["total", part !== "lines" && "cards", ...PARTS_IN[part]];
    return (
      typeof before[part] === "number" && before[part] && !instead.some((each) => each in after)
    );
  });
}
