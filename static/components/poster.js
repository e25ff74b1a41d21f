// Draws a result as a picture to share: a headline on the felt, over a sheet of paper.
// The fields of a poster are described in scorekeeper/web/posters.py.

import { addUp } from "./typed_numbers.js";

const WIDTH = 1080;
const MARGIN = 56;
const PADDING = 44;
const LEFT = MARGIN + PADDING;
const INSIDE = WIDTH - 2 * LEFT;
const GAP = 24;
const LEADING = 1.22;
const HEAD_SCALE = 0.75;
const SMALLEST = 22;
// The least part of a table's width that a column of names keeps, if its names need that much.
const NAMES_SHARE = 0.3;
// A longer word in a table's head is broken, so that it doesn't make every figure small.
const LONGEST_WORD = 12;
// A picture leaves the phone, so it has the light theme's colours whatever the phone shows.
const FELT = "#15503a";
const DEEP_FELT = "#0d3626";
const GOLD = "#f6cd66";
const PALE_GOLD = "#fcedc2";
const PAPER = "#fffdf8";
const INK = "#1d1b17";
const SOFT = "#575146";
const RULE = "#ddd3bf";
const RED = "#b01e1e";

const HEART = "M0 22C-30 0-26-22-11-22C-5-22-1-18 0-13C1-18 5-22 11-22C26-22 30 0 0 22Z";
const DIAMOND = "M0-25L19 0 0 25-19 0Z";
const SPADE =
  "M0-25C30-3 25 14 12 14C8 14 4 12 2 9L8 25H-8L-2 9C-4 12-8 14-12 14C-25 14-30-3 0-25Z";

function setType(pen, size, bold) {
  pen.font = `${bold ? 700 : 400} ${size}px system-ui, "Segoe UI", Roboto, sans-serif`;
}

function widthOf(pen, text) {
  return pen.measureText(text).width;
}

/** Splits text after its spaces, but never so that an "&" or a round's number could stand alone. */
function wordsOf(text) {
  return text.match(/(?:round \d\S*|[^ ]+(?: &(?= ))?) */g) ?? [];
}

/** Breaks text into lines between words, and within a word that is wider than a whole line. */
function linesOf(pen, text, width) {
  const lines = [""];
  for (const word of wordsOf(text)) {
    for (const piece of widthOf(pen, word.trim()) > width ? word : [word]) {
      const longer = lines.at(-1) + piece;
      if (lines.at(-1) && widthOf(pen, longer.trim()) > width) lines.push(piece);
      else lines[lines.length - 1] = longer;
    }
  }
  return lines.map((line) => line.trim());
}

function heightOf(pen, text, { size, bold, width }) {
  setType(pen, size, bold);
  return linesOf(pen, text, width).length * size * LEADING;
}

/** Draws wrapped text with its top at `y`, and returns the y of its bottom. */
function write(pen, text, x, y, { size, bold, width, colour = INK, align = "left" }) {
  setType(pen, size, bold);
  Object.assign(pen, { fillStyle: colour, textAlign: align, textBaseline: "middle" });
  const lines = text ? linesOf(pen, text, width) : [];
  for (const [n, line] of lines.entries()) pen.fillText(line, x, y + (n + 0.5) * size * LEADING);
  return y + lines.length * size * LEADING;
}

function box(pen, colour, x, y, width, height, radius = 0) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.roundRect(x, y, width, height, radius);
  pen.fill();
}

function drawFan(pen, y) {
  for (const [turn, suit, colour] of [
    [-1, HEART, RED],
    [1, DIAMOND, RED],
    [0, SPADE, INK],
  ]) {
    pen.save();
    pen.translate(WIDTH / 2 + turn * 76, y + 60 + Math.abs(turn) * 12);
    pen.rotate(turn * 0.28);
    box(pen, DEEP_FELT, -46, -62, 92, 124, 12);
    box(pen, PAPER, -43, -59, 86, 118, 10);
    pen.fillStyle = colour;
    pen.fill(new Path2D(suit));
    pen.restore();
  }
  return y + 160;
}

function drawHeadline(pen, { above, headline, below }) {
  const centred = { width: WIDTH - 2 * MARGIN, align: "center", colour: PAPER };
  const large = { ...centred, bold: true, colour: GOLD, size: 92 };
  while (large.size > 52 && heightOf(pen, headline, large) > 230) large.size -= 8;
  let y = write(pen, above, WIDTH / 2, drawFan(pen, 48), { ...centred, size: 36 });
  y = write(pen, headline, WIDTH / 2, y + 12, large);
  return write(pen, below, WIDTH / 2, y + 4, { ...centred, size: 46 }) + 40;
}

/** Returns the largest font size at which no figure or word is broken, and the columns' widths. */
function planColumns(pen, { head, rows, across }) {
  const widest = (texts, size) => {
    setType(pen, size, true);
    return Math.max(...texts.map((text) => widthOf(pen, text)));
  };
  for (let size = 46; ; size -= 2) {
    const needOf = (label, n) => {
      const cells = rows.map((row) => row[n]);
      const words = wordsOf(label).map((word) => word.trim().slice(0, LONGEST_WORD));
      return Math.max(widest(cells, size), widest(words, size * HEAD_SCALE)) + GAP;
    };
    const [first, ...rest] = head.map(needOf);
    const spare = INSIDE - first - addUp(rest);
    const fits = across ? spare >= 0 : first + spare >= Math.min(first, INSIDE * NAMES_SHARE);
    if (!fits && size > SMALLEST) continue;
    if (!across) return { size, widths: [first + spare, ...rest] };
    // The sides' columns are equal, unless a long name needs some of a short name's room.
    const each = (INSIDE - first) / rest.length;
    const isEqual = !fits || Math.max(...rest) <= each;
    const widths = rest.map((need) => (isEqual ? each : need + spare / rest.length));
    return { size, widths: [first, ...widths] };
  }
}

function drawTable(pen, top, table) {
  const { size, widths } = planColumns(pen, table);
  let y = top;
  const drawRow = (cells, type, isMarked) => {
    const room = (n) => ({ ...type, width: widths[n] - GAP + 1 });
    const heights = cells.map((cell, n) => heightOf(pen, cell, room(n)));
    const height = Math.max(...heights) + size * 0.6;
    if (isMarked) box(pen, PALE_GOLD, LEFT - 20, y + 2, INSIDE + 40, height - 4, 14);
    let right = LEFT;
    for (const [n, cell] of cells.entries()) {
      right += widths[n];
      const colour = /^−\d/.test(cell) ? RED : type.colour;
      const style = { ...room(n), colour, align: n ? "right" : "left" };
      write(pen, cell, n ? right : LEFT, y + (height - heights[n]) / 2, style);
    }
    y += height;
  };
  drawRow(table.head, { size: size * HEAD_SCALE, bold: true, colour: SOFT });
  for (const [n, row] of table.rows.entries()) {
    const isMarked = table.marked.includes(n);
    if (!isMarked && !table.marked.includes(n - 1)) box(pen, RULE, LEFT, y - 1, INSIDE, 2);
    drawRow(row, { size, bold: isMarked }, isMarked);
  }
  return y;
}

function drawSheet(pen, top, { head = [], rows = [], marked = [], across, notes = [] }) {
  let y = top + PADDING / 2;
  if (rows.length) y = drawTable(pen, y, { head, rows, marked, across });
  for (const [label, text] of notes) {
    y = write(pen, label, LEFT, y + 28, { size: 34, bold: true, width: INSIDE, colour: FELT });
    y = write(pen, text, LEFT, y, { size: 40, width: INSIDE });
  }
  return y + PADDING;
}

/** Draws a poster on a new canvas that is just tall enough, and returns the canvas. */
export function drawPoster(poster) {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: 1 });
  const pen = canvas.getContext("2d");
  // The first pass only measures. Setting the canvas's height clears what it drew.
  const top = drawHeadline(pen, poster);
  const bottom = drawSheet(pen, top, poster);
  canvas.height = bottom + 108;

  box(pen, FELT, 0, 0, WIDTH, canvas.height);
  box(pen, DEEP_FELT, MARGIN, top + 10, WIDTH - 2 * MARGIN, bottom - top, 32);
  box(pen, PAPER, MARGIN, top, WIDTH - 2 * MARGIN, bottom - top, 32);
  drawHeadline(pen, poster);
  drawSheet(pen, top, poster);
  const footer = { size: 32, width: INSIDE, colour: PAPER, align: "center" };
  write(pen, "Hand and Foot", WIDTH / 2, bottom + 38, footer);
  return canvas;
}
