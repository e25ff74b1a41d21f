// The offline page. With no server, it shows one of the phone's games, their list, or the rules.

import { appPathOf, addressOf as inFrame, isPocket } from "../components/addresses.js";
import { fill, find, make, named } from "../components/elements.js";
import { showGame } from "../scoring/game.js";
import { addressOf, allRecords, recordAt, update } from "../scoring/store.js";
import { lessonOf } from "../scoring/without_server.js";
import { gameCard, keepSending, unsentNotices } from "./game_list.js";
import { workOffline } from "./home_screen.js";

const GAMES_A_PAGE = 10;

const asked = new URLSearchParams(location.search);
const menuLink = (href, label) => make("li", make("a", { href }, label));

function showScreen(heading, ...content) {
  const top = make("div.top", make("a", { href: "/" }, "‹ Games"), make("h1", heading));
  document.body.replaceChildren(make("header", top), make("main", ...content));
}

function showList() {
  const from = Math.max(+asked.get("from") || 0, 0);
  const to = from + GAMES_A_PAGE;
  const [notices, list] = [make("div", { id: "unsent", role: "status" }), make("div")];
  const draw = (answer) => {
    const records = allRecords().filter(({ game }) => game);
    const redraw = () => draw(answer);
    fill(notices, unsentNotices(answer, redraw));
    const cards = make("ul.games", records.slice(from, to).map(gameCard));
    const older = records.length > to && make("ul.menu", menuLink(`?from=${to}`, "Older games"));
    fill(list, records.length ? cards : make("p", "No games yet."), older);
  };
  const why = (asked.has("away") || isGame) && make("p.notice", "That page needs a connection.");
  const start = make("div.actions", make("a.button.main", { href: "/" }, "Keep score"));
  showScreen("On this phone", why, notices, list, start);
  draw();
  keepSending(draw);
}

function showRules(key) {
  const kits = JSON.parse(find("#kits").textContent);
  const offer = ([each, kit]) => menuLink(`?rules=${each}`, named(kit.name));
  if (!kits[key])
    return showScreen("How to play", make("ul.menu", Object.entries(kits).map(offer)));
  document.body.className = "wide";
  showScreen("How to play", lessonOf(kits[key]));
}

// Until the pocket edition has a service worker, `?for=` names the page that was asked for.
if (asked.has("for")) history.replaceState(null, "", inFrame(asked.get("for")));
const record = recordAt(location);
const isGame = appPathOf(location).startsWith("/games/");
if (record) {
  update(record.uid, { seen: Date.now() });
  if (record.id && asked.has("game")) history.replaceState(null, "", inFrame(addressOf(record)));
  showGame(record.uid);
} else if (asked.has("rules")) showRules(asked.get("rules"));
else if (isPocket && isGame) parent.pocket.waitFor(appPathOf(location));
else showList();
workOffline();
// Reload a list that Back restores, since its games may have changed.
addEventListener("pageshow", ({ persisted }) => persisted && !record && location.reload());
