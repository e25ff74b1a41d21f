// Steps and scrubs through a round without leaving the page.
import { addressOf, appPathOf } from "../components/addresses.js";
import { find } from "../components/elements.js";

const TIMEOUT_MS = 8000;
const KEYS = { ArrowLeft: -1, ArrowRight: 1 };
const slider = find("#scrub input");
const path = appPathOf(location);
const last = Number(slider.max);
let shown = Number(slider.defaultValue);
let isFetching = false;
// Whether “Why?” is open. It stays open from turn to turn.
let asksWhy = false;

function showPlayer() {
  find(".on-turn")?.scrollIntoView({ block: "nearest" });
}

function draw(turn, html) {
  asksWhy = find("#why")?.open ?? asksWhy;
  const hadFocus = find("#moment").contains(document.activeElement);
  const { scrollTop } = find(".open-table");
  find("#moment").innerHTML = html;
  find("#why")?.toggleAttribute("open", asksWhy);
  if (hadFocus) (find("[data-turn]") ?? find("#later")).focus({ preventScroll: true });
  find(".open-table").scrollTop = scrollTop;
  showPlayer();
  shown = turn;
  find("#earlier").setAttribute("aria-disabled", turn === 1);
  find("#later").setAttribute("aria-disabled", turn === last);
  if (find("#try")) {
    find("#try").elements.turn.value = turn < last ? turn : 1;
    find("#try button").textContent = turn < last ? "Try again from here" : "Play this deal again";
  }
}

async function fetchTurn(turn) {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const answer = await fetch(`${path}?turn=${turn}&part`, { signal });
  if (answer.status >= 500) throw new Error(answer.statusText);
  if (answer.ok) draw(turn, await answer.text());
  // The table was cleared away. Reloading shows the page that says so.
  else location.reload();
  return answer.ok;
}

/** Shows the turn that the slider is at, skipping turns that it passed during a fetch. */
async function catchUp() {
  if (isFetching) return;
  isFetching = true;
  try {
    while (shown !== slider.valueAsNumber && (await fetchTurn(slider.valueAsNumber)));
    find("#lost").textContent = "";
    const said = [...document.querySelectorAll("[data-say]")].map((each) => each.textContent);
    find("#spoken").textContent = said.join(" ");
  } catch {
    find("#lost").textContent = "No connection. Try again in a moment.";
    slider.value = shown;
  }
  isFetching = false;
}

async function goTo(turn) {
  slider.value = turn;
  await catchUp();
  // Safari limits how often the address may change, so dragging changes it only at the end.
  history.replaceState(null, "", addressOf(`${path}?turn=${slider.value}`));
}

showPlayer();
// The slider may have been moved before this script arrived.
if (shown !== slider.valueAsNumber) goTo(slider.valueAsNumber);
// Opening “Why?” can push the player out of view. Toggle events don't bubble, so this captures.
document.addEventListener("toggle", showPlayer, true);
slider.addEventListener("input", catchUp);
slider.addEventListener("change", () => goTo(slider.valueAsNumber));

document.addEventListener("click", (event) => {
  const link = event.target.closest("#earlier, #later, [data-turn]");
  if (!link) return;
  event.preventDefault();
  goTo(link.dataset.turn ?? slider.valueAsNumber + (link.id === "later" ? 1 : -1));
});

document.addEventListener("keydown", ({ key, target, altKey, metaKey }) => {
  if (key in KEYS && target !== slider && !altKey && !metaKey) {
    goTo(slider.valueAsNumber + KEYS[key]);
  }
});
