// The home page lists this phone's games, sends them, and checks that the app still has them.

import { isLeaving, isPocket, isStandIn } from "../../components/addresses.js";
import { fill, find, make, named } from "../../components/elements.js";
import { askTable } from "../../components/question.js";
import { gameCard, isFinished, keepSending, unsentNotices } from "../../offline/game_list.js";
import { canReopen, workOffline } from "../../offline/home_screen.js";
import { addressOf, allRecords, offlinePage, recordAt, todayHere } from "../store.js";
import { offerLastPlayers, offerPlayersOf, sidesOn } from "./same_players.js";
import { offer, showHere, startHere, startOnSubmit, takeNewerRules } from "./start_here.js";

const GAMES_SHOWN = 3;

const main = find("main");
const startForm = find(".actions form");
const allGames = make("li", make("a", { href: offlinePage }, "Games on this phone"));
/** The app's last answer, as {status, body}. */
let answer = null;
/** Whether a link or Start was tapped. On poor Wi-Fi, its page may take seconds to come. */
let isGoingOn = false;

/** Whether the app is out of reach, so that this page's lists may be out of date. */
function isAway() {
  return isStandIn || (Boolean(answer) && answer.status !== 200);
}

function offerToCarryOn(record) {
  for (const link of main.querySelectorAll(".actions a")) link.remove();
  find(".actions .main")?.classList.remove("main");
  find(".actions").append(make("a.button.main", { href: addressOf(record) }, "Carry on"));
}

/** Removes "Carry on" if its game has been finished since this copy of the page was made. */
function dropFinishedCarryOn() {
  const link = find(".actions a");
  const record = link && recordAt(link);
  if (!record || !isFinished(record)) return;
  link.remove();
  find("#start button").classList.add("main");
}

/** Returns [heading, records] for the list of games. The pocket edition's heading is the app's. */
function listOf(records) {
  if (!isPocket) return ["On this phone", records.slice(0, GAMES_SHOWN)];
  const dayOf = ({ game }) => game.played_on ?? "";
  const latest = records.toSorted((one, other) => dayOf(other).localeCompare(dayOf(one)));
  const playing = latest.slice(0, GAMES_SHOWN).filter((each) => !isFinished(each));
  return playing.length ? ["In progress", playing] : ["Last game", latest.slice(0, 1)];
}

/** Draws the phone's games. Offline they replace the server's cards, which may be out of date. */
function draw() {
  if (!main.isConnected) return;
  takeNewerRules();
  fill(find("#usual-rules"), named(offer.kits.usual.name));
  const records = allRecords().filter(({ game }) => game);
  const ownRecords = records.filter(({ id }) => !id || isAway());
  const [heading, shown] = listOf(ownRecords);
  offerLastPlayers(ownRecords, offer.group);
  for (const card of main.querySelectorAll(".columns > div > .games a")) {
    const isOutdated = isPocket && isAway() && shown.length > 0;
    card.parentNode.hidden = isOutdated || shown.some((each) => addressOf(each) === card.pathname);
  }
  for (const list of main.querySelectorAll(".columns > div > .games")) {
    list.previousElementSibling.hidden = !list.querySelector("li:not([hidden])");
  }
  const cards = [make("h2", heading), make("ul.games", shown.map(gameCard))];
  fill(find("#on-phone"), shown.length > 0 && cards);
  fill(find("#unsent"), unsentNotices(answer, draw));
  find("#welcome")?.toggleAttribute("hidden", shown.length > 0);
  if (shown.length && (isPocket || navigator.serviceWorker))
    find(".columns > .menu").append(allGames);
  const isInPlay = (each) => each.game.played_on === todayHere() && !isFinished(each);
  if (isAway()) dropFinishedCarryOn();
  const current = shown.find(isInPlay);
  if (current && find(".actions a")?.getAttribute("href") !== addressOf(current))
    offerToCarryOn(current);
}

/** Fills in the parts that take the app a while: the club night, who is ahead, the last players. */
async function fetchNews() {
  const response = await fetch("/news").catch(() => null);
  if (!response?.ok) return main.querySelector("#ahead").classList.remove("awaited");
  // This is the app's own markup, with every name in it already escaped.
  const news = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const id of ["#tonight", "#ahead"])
    main.querySelector(id).replaceWith(news.querySelector(id));
  offerPlayersOf(JSON.parse(news.querySelector("#last-players").value), true);
}

/** Whether the page can be reloaded without cancelling what a tap asked for. */
function mayReload() {
  return main.isConnected && !isGoingOn && !isLeaving();
}

function hear(latest) {
  answer = latest;
  // The server took new games or counts, so reload the lists that it draws.
  if (answer.hasStored && mayReload()) location.reload();
  else draw();
}

document.addEventListener("click", (event) => {
  const link = main.isConnected && !event.defaultPrevented && event.target.closest("a");
  const record = link && recordAt(link);
  if (record && (!record.id || isAway() || record.problem)) showHere(record.uid);
  else if (link && answer?.status === 0 && !canReopen())
    askTable("No connection", "That page must wait. You can keep score here.", ["OK"]);
  else {
    isGoingOn ||= Boolean(link);
    return;
  }
  event.preventDefault();
});
startForm.addEventListener("submit", () => (isGoingOn = true));
startOnSubmit(
  startForm,
  (button) => startHere(offer.kits.usual, { sides: sidesOn(button) }),
  (name) => name === offer.kits.usual.name,
);
const sendNow = keepSending(hear, () => main.isConnected);
addEventListener("game-left", async () => {
  isGoingOn = false;
  draw();
  scrollTo(0, 0);
  await sendNow();
  if (!isAway() && mayReload()) location.reload();
});
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) isGoingOn = false;
  draw();
});
draw();
workOffline();
if (isStandIn && allRecords().some(isFinished)) find("#ahead").className = "awaited";
if (find("#ahead.awaited")) fetchNews();
