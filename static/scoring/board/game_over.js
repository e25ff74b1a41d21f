// Draws what a finished game's scoreboard offers: Share, the story, Rematch and the next game.

import { addressOf } from "../../components/addresses.js";
import { fill, find, make } from "../../components/elements.js";
import { share } from "../../components/share.js";
import { addUp, figure } from "../../components/typed_numbers.js";
import "../../copies/send.js";
import { connection } from "../live.js";
import { ask } from "../outbox.js";
import { recordOf } from "../store.js";
import { gameId, home, sides, startRematch, table } from "../table.js";
import { fetchInto } from "./fragments.js";
import { resultPoster } from "./result_poster.js";

const PATIENCE_MS = 4000;

// The hidden field that lets a form be posted. Only a game's own page has one.
let token;
let storyVersion;
let knownRematch;
let cameBack;
let isPosting = false;

async function drawStory() {
  const story = find("#story");
  if (!story || story.hidden || storyVersion === table.version || connection.lost) return;
  storyVersion = table.version;
  if (!(await fetchInto(story, `${home}/story/part`))) storyVersion = null;
}

/** Offers to take away the rounds that were counted after the game was decided. */
function extraRounds() {
  const { scores, begun } = table.standings;
  const after = table.facts.decided_after;
  if (!after || begun <= after) return null;
  const totalThen = (side) => figure(addUp(scores.slice(0, after).map((row) => row[side] ?? 0)));
  const totals = new Intl.ListFormat("en-GB").format(sides.map(totalThen));
  const extra = begun === after + 1 ? `round ${begun}` : "the later rounds";
  const form = make(
    "form",
    { method: "post", action: `${home}/changes/extra-rounds/drop` },
    token?.cloneNode(),
    make("input", { type: "hidden", name: "after", value: after }),
    make("button", `Take away ${extra}`),
  );
  return make(
    "div.notice",
    make("h2", `The game was decided after round ${after}`),
    make("p", `The totals then were ${totals}. Those below include ${extra}.`),
    token && form,
  );
}

/** Goes on to a rematch that another phone began, or to the game that replaced a deleted one. */
function followTable(isDisplay) {
  const closed = table.problem;
  if (!connection.heard || connection.lost) return;
  const next = closed ? closed.instead : table.facts.rematch;
  if (cameBack && !closed) knownRematch = next;
  // Remember Back while the game is over, since the rematch may be reported a poll later.
  cameBack &&= table.standings.finished;
  if (!next || next === knownRematch || table.waiting.length) return;
  knownRematch = next;
  // Back must not return to a deleted game, which would only send the phone on again.
  location[closed ? "replace" : "assign"](
    addressOf(`/games/${next}${isDisplay ? "/display" : ""}`),
  );
}

/** Notes that Back led here, so that the page isn't sent forward to the rematch again. */
export function noteComingBack() {
  [cameBack, connection.heard] = [true, false];
}

export function drawGameOver(isDisplay) {
  if (table.facts.rematch) find("#rematch")?.setAttribute("href", `/games/${table.facts.rematch}`);
  const year = table.game.played_on?.slice(0, 4) ?? "";
  const group = `/groups/${recordOf(gameId)?.group}`;
  find("#standings")?.setAttribute("href", `${group}/leaderboard?year=${year}`);
  find("#send-copy")?.setAttribute("href", `${group}/copy.txt`);
  fill(find("#extra-rounds"), extraRounds());
  drawStory();
  followTable(isDisplay);
}

/** Starts a rematch by posting its form. If the app doesn't answer, starts it on the phone. */
async function rematch(form, showGame) {
  form.inert = true;
  const mayAnswer = token && table.id && connection.lost < 2;
  const { status } = mayAnswer ? await ask("GET", table.id, undefined, {}, PATIENCE_MS) : {};
  setTimeout(() => (form.inert = false), 1000);
  if (status && status < 500) {
    form.action = `${home}/rematch`;
    form.append(token);
    isPosting = true;
    form.requestSubmit();
    isPosting = false;
    return;
  }
  const uid = startRematch();
  if (uid) showGame(uid);
}

export function startGameOver(formToken, showGame) {
  [token, storyVersion, knownRematch] = [formToken, null, table.facts.rematch];
  cameBack = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  find("#share")?.addEventListener("click", () => share(resultPoster()));
  find("#afterwards form")?.addEventListener("submit", (event) => {
    if (isPosting) return;
    event.preventDefault();
    if (!event.target.inert) rematch(event.target, showGame);
  });
}
