// What a scoreboard does unasked: tells the story, follows a rematch, takes up new names or rules.

import { fill, find } from "./elements.js";
import { line } from "./live.js";
import { figure } from "./sums.js";
import { names, page, table } from "./table.js";

let toldVersion = 0;
let knownRematch = page.state.rematch;
let spokenTotals;

async function tellStory() {
  const story = find("#story");
  const { standings, state, waiting } = table;
  if (!story) return;
  story.hidden = !standings.finished || waiting.length > 0;
  if (story.hidden || toldVersion === state.version || line.lost) return;
  toldVersion = state.version;
  try {
    const response = await fetch(story.dataset.from, { redirect: "error" });
    // The server's own markup, with every name in it already escaped.
    if (response.ok) story.innerHTML = await response.text();
  } catch {
    toldVersion = 0;
  }
}

// Fetched once in sight. `loading="lazy"` would fetch them with the first page.
const codesInSight = new IntersectionObserver((changes) => {
  for (const { target, isIntersecting } of changes) {
    if (!isIntersecting || target.naturalWidth) continue;
    Object.assign(target, { src: target.dataset.src, alt: "QR code" });
  }
});
for (const code of document.querySelectorAll(".codes img")) codesInSight.observe(code);

function speakTotals() {
  const { totals } = table.standings;
  const spoken = names.map((name, side) => `${name} ${figure(totals[side])}`).join(", ");
  if (spokenTotals && spoken !== spokenTotals) fill(find("#news"), spoken);
  spokenTotals = spoken;
}

/** Only called while the scoreboard is on show, so that no form is ever disturbed. */
export function keepUp() {
  const { state, waiting } = table;
  speakTotals();
  tellStory();
  if (!line.heard || line.lost) return;
  const display = location.pathname.endsWith("/display") ? "/display" : "";
  if (state.rematch && state.rematch !== knownRematch && !waiting.length) {
    knownRematch = state.rematch;
    location.assign(`/games/${state.rematch}${display}`);
  } else if (state.layout !== page.state.layout) {
    page.state.layout = state.layout;
    location.reload();
  }
}
