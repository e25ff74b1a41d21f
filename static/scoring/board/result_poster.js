// Describes the picture of a finished game, for components/poster.js to draw. It needs no server.

import { dayInWords, find } from "../../components/elements.js";
import { figure } from "../../components/typed_numbers.js";
import { changesOf } from "../store.js";
import { gameId, names, sides, sidesIn, table } from "../table.js";

const listed = (words) => new Intl.ListFormat("en-GB").format(words);

function biggestRound(scores) {
  const best = Math.max(...scores.flat());
  const round = scores.findIndex((row) => row.includes(best));
  if (!(best > 0)) return [];
  const who = listed(names.filter((_, side) => scores[round][side] === best));
  return [["Biggest round", `${who} scored ${figure(best)} in round ${round + 1}`]];
}

/** Returns the story's highlight and the year's wins, unless the game has changed since. */
function notesFromTheApp() {
  const { version, notes } = JSON.parse(find("#poster-notes")?.value ?? "{}");
  return version === table.version && !changesOf(gameId).length ? notes : undefined;
}

/** Returns the picture's table, with a row for each round, or for each side if that fits better. */
function sheetOf(rounds, totals, ranked, leaders) {
  const lines = [...rounds, totals];
  const cell = (line, side) => figure(line[side] ?? "–");
  if (sides.length <= 4 || rounds.length > sides.length) {
    const labels = [...rounds.map((_, index) => `${index + 1}`), "Total"];
    const rows = lines.map((line, n) => [labels[n], ...sides.map((side) => cell(line, side))]);
    const head = [rounds.length ? "Round" : "", ...names];
    return { across: true, head, rows, marked: [rounds.length] };
  }
  const order = [...new Set([...ranked, ...sides])];
  const rows = order.map((side) => [names[side], ...lines.map((line) => cell(line, side))]);
  const head = ["", ...rounds.map((_, index) => `Round ${index + 1}`), "Total"];
  return { head, rows, marked: [...leaders.keys()] };
}

export function resultPoster() {
  const { scores, totals, begun, leaders } = table.standings;
  const { played_on, title, place, final_only } = table.game;
  const ranked = sidesIn(Infinity).sort((one, other) => totals[other] - totals[one]);
  const [best, second] = ranked.map((side) => totals[side]);
  const winners = listed(leaders.map((side) => names[side]));
  const isTie = leaders.length > 1;
  const margin = second === undefined ? "" : ` by ${figure(best - second)}`;
  const below = isTie ? `tied on ${figure(best)}` : `won${margin}`;
  const rounds = final_only ? [] : scores.slice(0, begun);
  const result = ranked.map((side) => `${names[side]} ${figure(totals[side])}`).join(", ");
  return {
    above: [title, place, played_on && dayInWords(played_on)].filter(Boolean).join(" · "),
    headline: winners,
    below,
    text: `Hand and Foot: ${winners} ${below}. ${result}.`,
    ...sheetOf(rounds, totals, ranked, leaders),
    notes: notesFromTheApp() ?? biggestRound(rounds),
  };
}
