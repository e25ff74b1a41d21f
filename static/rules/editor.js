// Updates the editor's sample round as each answer is given, and restores what was typed after a
// reload or Back. The editor also works without this script.

import { answersIn, putBack } from "../components/keep_typed.js";
import { overtype } from "../components/overtype.js";

const editor = document.getElementById("editor");
const fields = [...editor.querySelectorAll("input:not([type=hidden]), select, textarea")];
const { screen: screenField, draft } = editor.elements;
const typedKey = `rules-editor ${location.pathname} ${screenField.value} ${draft.value}`;
const PAUSE_MS = 250;
const RETRY_MS = 4000;
const TIMEOUT_MS = 10000;

function remember() {
  try {
    sessionStorage.setItem(typedKey, JSON.stringify(answersIn(fields)));
  } catch {
    // Storage is off or full. The form still holds everything.
  }
}

function recall() {
  try {
    const answers = JSON.parse(sessionStorage.getItem(typedKey));
    if (answers) putBack(fields, answers);
  } catch {
    // Storage is off.
  }
}

let timer;
let latestRequest;

async function refreshSummary() {
  latestRequest?.abort();
  const request = new AbortController();
  latestRequest = request;
  setTimeout(() => request.abort(), TIMEOUT_MS);
  const body = new URLSearchParams(new FormData(editor));
  body.set("do", "live");
  try {
    const response = await fetch(editor.action, { method: "POST", body, signal: request.signal });
    if (!response.ok) throw new Error(response.statusText);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    for (const part of page.body.children) {
      const old = document.getElementById(part.id);
      // Unchanged parts are kept, because replacing a button in mid-tap loses the tap.
      if (old && old.innerHTML !== part.innerHTML) old.innerHTML = part.innerHTML;
    }
    document.getElementById("behind").hidden = true;
  } catch {
    if (latestRequest !== request) return;
    document.getElementById("behind").hidden = false;
    document.querySelector("#running b").textContent = "…";
    refreshIn(RETRY_MS);
  }
}

function refreshIn(delay) {
  clearTimeout(timer);
  if (document.getElementById("outcome")) timer = setTimeout(refreshSummary, delay);
}

editor.addEventListener("input", () => {
  remember();
  refreshIn(PAUSE_MS);
});

overtype(editor, (element) => element.matches(":is(.short, .step) input[type=text]"));

// On the main screen, a phone's Go key only finishes a box, and must not send the form.
editor.addEventListener("keydown", (event) => {
  const main = document.getElementById("outcome");
  if (main && event.key === "Enter" && event.target.matches("input")) event.preventDefault();
});

document.getElementById("check")?.addEventListener("click", (event) => {
  event.preventDefault();
  const summary = document.getElementById("summary");
  summary.focus({ preventScroll: true });
  summary.scrollIntoView();
});

if (performance.getEntriesByType("navigation")[0]?.type === "navigate") {
  remember();
  // Safari doesn't scroll to what has autofocus.
  document.querySelector("[autofocus]")?.scrollIntoView({ block: "nearest" });
} else {
  recall();
  refreshIn(0);
}
