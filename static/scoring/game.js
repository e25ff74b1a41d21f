// Shows a game in this document. Each screen has an address, and none needs the app to open.
// Plain HTTP has no service worker, so all that the screens need is imported up front.

import { addressOf, isPocket } from "../components/addresses.js";
import { stayAwake } from "../components/awake.js";
import { fill, find, findAll } from "../components/elements.js";
import { askTable } from "../components/question.js";
import { figure } from "../components/typed_numbers.js";
import { warnIfFull } from "../offline/notices.js";
import { drawArithmetic, drawBoard } from "./board/board.js";
import { drawCodes, startCodes } from "./board/fragments.js";
import { drawGameOver, noteComingBack, startGameOver } from "./board/game_over.js";
import { clearMeld, drawMeld, startMeld } from "./board/meld.js";
import { drawQuestions } from "./board/questions.js";
import { drawWarnings } from "./board/warnings.js";
import { liftBars } from "./count/boxes.js";
import { drawCount, openCount, startCounting } from "./count/count.js";
import { connection, goLive, mustStayOpen } from "./live.js";
import { home, kit, names, openGame, pathOf, prices, rescore, table } from "./table.js";
import { drawTracker, startTracker } from "./tracker/tracker.js";
import { standInFor, startStandIns } from "./without_server.js";

// The addresses that games have had in this document, which Back may still lead to.
const formerHomes = new Set();
// The template of empty screens, and the one with a game page's back link, token and messages.
let screens;
let visit;
// {address, leave} if the game is shown in another page, such as the home page.
let host;
// The screen on show, as `screenAt` gives it. Null while no game is.
let shown;
let isDisplay;
// The `structure()` that the screens were built for, and the address that their links point at.
let builtFor;
let linkedTo;
let spokenTotals;

/** Returns the screen that a link or the location names, or null if it is not one of this game's. */
function screenAt(address) {
  const path = pathOf(address);
  const rest = path.startsWith(home) && path.slice(home.length);
  const place = /^\/rounds\/(\d+)\/sides\/(\d+)(\/count)?$/.exec(rest);
  const plain = { [isDisplay ? "/display" : ""]: "board", "/meld": "meld" }[rest];
  const name = place ? (place[3] ? "count" : "arithmetic") : plain;
  return find(`#${name}`) && { name, round: +place?.[1], side: +place?.[2] };
}

/** Returns a key that changes when the screens must be rebuilt, and not just redrawn. */
function structure() {
  return `${kit.digest} ${table.role} ${names.length} ${prices.sumLabel}`;
}

/** Replaces the document's body with fresh screens, and attaches their listeners. */
function build() {
  const has = { held: !isDisplay, scores: !isDisplay && table.role !== "watcher" };
  [builtFor, spokenTotals] = [structure(), null];
  document.body.className = "wide";
  document.body.replaceChildren(screens.cloneNode(true));
  for (const part of findAll("[data-only]")) if (!has[part.dataset.only]) part.remove();
  for (const hint of findAll("[data-hint]")) fill(hint, prices.hints[hint.dataset.hint]);
  const [wayOut, token, messages] = visit?.cloneNode(true).children ?? [];
  if (visit) {
    find("#way-out").replaceWith(wayOut);
    find("#notices").before(messages);
  }
  if (has.scores) startCounting(goTo);
  if (has.held) startMeld();
  startTracker();
  startCodes();
  startStandIns();
  startGameOver(token, showGame);
  followAddress();
}

/** Points the links and the location at the game's address, which changes once the app has it. */
function followAddress() {
  const path = pathOf(location);
  if (linkedTo && linkedTo !== home && path.startsWith(linkedTo)) {
    history.replaceState(history.state, "", addressOf(home + path.slice(linkedTo.length)));
  }
  for (const link of findAll("[data-path]")) link.href = home + link.dataset.path;
  linkedTo = home;
  formerHomes.add(home);
}

/** Tells a screen reader the totals when they change. */
function speakTotals() {
  const { totals } = table.standings;
  const spoken = names.map((name, side) => `${name} ${figure(totals[side])}`).join(", ");
  if (spokenTotals && spoken !== spokenTotals) fill(find("#news"), spoken);
  spokenTotals = spoken;
}

function draw() {
  rescore();
  if (structure() !== builtFor) return show();
  if (home !== linkedTo) followAddress();
  const title = `${names.join(" v ")} · Scorekeeper`;
  if (document.title !== title) document.title = title;
  warnIfFull();
  if (shown.name === "count") drawCount();
  if (shown.name === "arithmetic") drawArithmetic(shown.round, shown.side);
  if (shown.name === "meld") drawMeld();
  if (shown.name !== "board") return;
  drawBoard(isDisplay);
  drawWarnings();
  drawTracker();
  drawQuestions();
  drawCodes();
  drawGameOver(isDisplay);
  speakTotals();
}

/** Shows the screen that the location names, or else the scoreboard. */
function show() {
  const before = shown;
  rescore();
  if (structure() !== builtFor) build();
  shown = screenAt(location) ?? { name: "board" };
  if (shown.name === "count") openCount(shown.round, shown.side);
  if (shown.name === "meld") clearMeld();
  for (const screen of findAll(".screen")) screen.hidden = screen.id !== shown.name;
  draw();
  if (before && before.name !== shown.name) find(`#${shown.name} h1`).focus();
  if (before) scrollTo(0, 0);
}

function goTo(path, inPlace) {
  // All rounds share one history entry, so that one press of Back returns to the scoreboard.
  if (inPlace || history.state) history.replaceState(history.state, "", addressOf(path));
  else history.pushState({ fromBoard: true }, "", addressOf(path));
  show();
}

function leaveGame() {
  const { address, leave } = host;
  goLive(null);
  [shown, host] = [null, null];
  history.replaceState(null, "", addressOf(address));
  leave();
}

/** Returns what a link does within this document, or nothing if the browser should follow it. */
function actionOf(link) {
  const standIn = (!table.id || connection.lost) && standInFor(link);
  if (standIn || link.hash) return standIn;
  if (link.id === "way-out" && host) return leaveGame;
  if (screenAt(link)) return () => goTo(pathOf(link), shown.name !== "board");
  if (isPocket) return;
  // With no server, the installed app can open its start page, but not this game's other pages.
  const mustWait = mustStayOpen() || (connection.lost > 1 && link.pathname.startsWith(`${home}/`));
  const text = "That page must wait. You can go on scoring here.";
  return mustWait && !link.download && (() => askTable("No connection", text, ["OK"]));
}

function listen() {
  document.addEventListener("click", (event) => {
    const link = shown && event.target.closest("a");
    if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey) return;
    const action = actionOf(link);
    if (!action) return;
    event.preventDefault();
    action();
  });
  addEventListener("popstate", () => {
    if (!shown) return;
    const isOurs = [...formerHomes].some((each) => pathOf(location).startsWith(each));
    if (host && !isOurs) return leaveGame();
    if (!screenAt(location)) history.replaceState(history.state, "", addressOf(home));
    show();
  });
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted || !shown) return;
    noteComingBack();
    // Safari empties the form just after Back restores the page, so fill it again after that.
    setTimeout(show);
  });
  for (const change of ["resize", "scroll"]) visualViewport.addEventListener(change, liftBars);
  stayAwake();
}

/**
 * Replaces the document's body with a stored game. It can be called again for another game.
 * The document must include scoring/game/screens.html and game.css. A page that is not the game's
 * own passes `leave`, which is called when Back or "‹ Games" leads out of the game.
 */
export function showGame(uid, leave) {
  if (!screens) listen();
  screens ??= find("#screens").content;
  visit = find("#visit")?.content;
  isDisplay = location.pathname.endsWith("/display");
  openGame(uid);
  if (leave) host = { address: location.href, leave };
  if (!pathOf(location).startsWith(home)) {
    history[leave ? "pushState" : "replaceState"](null, "", addressOf(home));
  } else if (leave) host.address = "/";
  builtFor = null;
  show();
  if (leave) scrollTo(0, 0);
  goLive(draw);
}
