// Notes bonuses at the deal, and books as they go down. Every scoreboard then shows where each side
// stands, and the round form opens with the notes filled in.

import { fill, find, make, named, pressable } from "../../components/elements.js";
import { recall, remember } from "../../components/storage.js";
import { figure } from "../../components/typed_numbers.js";
import { sendWaiting } from "../live.js";
import { countOf } from "../pricing.js";
import { entryAt, gameId, names, prices, queueSave, sidesIn, table } from "../table.js";
import { estimateOf, progressOf } from "./estimate.js";

// Estimates are rounded to this many points. With a lead under `CLOSE`, no leader is named.
const ROUNDED_TO = 100;
const CLOSE = 300;

// Whether the next tap on a book takes one off, instead of adding one.
let takingOff = false;

function notedBy(side) {
  return entryAt(table.standings.playing, side).deal;
}

/**
 * Notes one more or one fewer of a book or bonus. It sends the difference, so that two phones' taps
 * add up. It leaves a half-entered count alone, since Save compares that with the notes.
 */
function note(key, side, step) {
  const row = prices.rows.find((each) => each.part === "lines" && each.key === key);
  const round = table.standings.playing;
  const { revision, tally, deal } = entryAt(round, side);
  const count = countOf(row, { lines: deal }) + step;
  if (tally || count < 0 || count > (row.yes ? 1 : prices.most.count)) return;
  queueSave(round, side, revision, null, { ...deal, [key]: count }, { [key]: step });
  sendWaiting();
}

function bonusAtDeal(row) {
  const { next, playing } = table.standings;
  const sideRow = (side) => {
    const key = (step, sign, words) => {
      const label = { "aria-label": `${words} for ${names[side]}` };
      return pressable("button", [label, sign], () => note(row.key, side, step));
    };
    const count = make("output", `${countOf(row, { lines: notedBy(side) })}`);
    const stepper = make("div.step", key(-1, "−", "One fewer"), count, key(1, "+", "One more"));
    return make("div.row", make("span", named(names[side])), stepper);
  };
  const when = make("small", "at the deal", playing > next && ` of round ${playing}`);
  return make("div.at-deal", make("h2", `${row.label} `, when), sidesIn(playing).map(sideRow));
}

/** Opens the tracker on this phone, or puts it away, and says whether taps now take books off. */
function setTracker(isOpen, isTakingOff = false) {
  remember("tracking", isOpen ? gameId : null);
  takingOff = isTakingOff;
  drawTracker();
}

function sidePanel(side) {
  const { next, playing } = table.standings;
  const { ready, words } = progressOf(prices, notedBy(side), playing);
  const key = ({ key, label }) => {
    const count = notedBy(side)?.[key] ?? 0;
    const parts = [make("b", `${count}`), " ", label];
    if (!find("#track")) return make("span", parts);
    const said = `${takingOff ? "One fewer" : "One more"}: ${label}, ${names[side]}. Now ${count}`;
    const seen = make("span", { "aria-hidden": true }, make("i", takingOff ? "−" : "+"), parts);
    const content = [{ "data-side": side, "data-key": key }, make("span.unseen", said), seen];
    return pressable("button", content, () => {
      note(key, side, takingOff ? -1 : 1);
      setTracker(true);
    });
  };
  return make(
    `section.side-${side}`,
    make("h3", named(names[side]), playing > next && `, round\u00a0${playing}`),
    make(ready ? "p.ready" : "p", words),
    make("div", prices.tracker.rows.map(key)),
  );
}

/** Returns a notice of who would be ahead, estimated from the notes of the `playing` sides. */
function ifItEndedNow(playing) {
  const { totals, next, playing: round } = table.standings;
  if (next < round) return null;
  const about = (points) => figure(Math.round(points / ROUNDED_TO) * ROUNDED_TO);
  const guess = (side) => totals[side] + estimateOf(prices, notedBy(side), round);
  const [first, ...trailing] = [...playing].sort((one, other) => guess(other) - guess(one));
  const behind = (side) => guess(first) - guess(side);
  const gap = behind(trailing[0]);
  const lead =
    gap < CLOSE ? "Too close to call." : [named(names[first]), ` ahead by about ${about(gap)}.`];
  const isLast = round >= prices.end.rounds || guess(first) >= prices.end.target;
  const need = (side) =>
    make("p", "To win, ", named(names[side]), ` must gain about ${about(behind(side))} more.`);
  return make(
    "div.notice.good",
    make("p", make("b", "If it ended now: "), lead),
    isLast && trailing.filter((side) => behind(side) >= CLOSE).map(need),
    make("small", "An estimate from the books. Cards still held can change it."),
  );
}

export function drawTracker() {
  const { finished, playing: round } = table.standings;
  const playing = sidesIn(round);
  const isNoted = (side) => prices.tracker.rows.some(({ key }) => notedBy(side)?.[key]);
  const inUse = playing.some(isNoted);
  const isOver = finished || playing.some((side) => entryAt(round, side).tally);
  const shown = !isOver && (inUse || recall("tracking") === gameId);
  const invite = find("#track");
  if (invite) invite.hidden = shown || isOver || !prices.tracker.rows.length;
  const words = takingOff ? "Tap the one to take off, or here to stop" : "Take one off";
  const link = inUse
    ? pressable("button.link", [{ id: "take-off" }, words], () => setTracker(true, !takingOff))
    : pressable("button.link", "Put the tracker away", () => setTracker(false));
  const estimate = shown && inUse && ifItEndedNow(playing);
  fill(find("#tracker"), shown && [playing.map(sidePanel), invite && link, estimate]);
  fill(find("#at-deal"), prices.rows.filter((row) => row.atDeal).map(bonusAtDeal));
}

export function startTracker() {
  takingOff = false;
  find("#track")?.addEventListener("click", () => {
    setTracker(true);
    find("#tracker").scrollIntoView({ block: "nearest" });
  });
}
