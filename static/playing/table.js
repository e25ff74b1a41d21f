// Sends the table's forms without leaving the page, and polls for the other seats' moves.
import { chooseAgain, chosenCounts, drawHand, tapStack } from "./hand.js";
import { motionLeft, play, snapshot } from "./motion.js";
import { drawSoundButton } from "./sounds.js";

const POLL_MS = 1000;
const TIMEOUT_MS = 8000;
const DOUBLE_TAP_MS = 450;
const DOUBLE_TAP_PX = 24;
const table = document.getElementById("table");
let timer;
let sending = false;
// Counts the moves sent, so that a poll's answer is ignored if a move was sent after it began.
let sent = 0;
let lastPress;

function setText(id, text) {
  const line = document.getElementById(id);
  if (line.textContent !== text) line.textContent = text;
}

// Fetches the middle of the page. Returns null if the server can't be reached.
async function fetchPart(address, options) {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  try {
    const headers = { "X-Requested-With": "table", ...options.headers };
    const answer = await fetch(address, { ...options, headers, signal });
    if (answer.status >= 500) throw new Error(answer.statusText);
    const part = { status: answer.status, html: await answer.text() };
    setText("offline", "");
    return part;
  } catch {
    setText("offline", "No connection. Still trying…");
    return null;
  }
}

// Replaces the middle of the page, and keeps the focus, the scrolling and the chosen `counts`.
function show({ status, html }, counts) {
  if (status !== 200 && status !== 422) return location.reload();
  const focused = table.contains(document.activeElement) && document.activeElement;
  const before = table.firstElementChild.className;
  const reading = table.querySelector("#turns[open]");
  const scrolled = table.querySelector("#felt")?.scrollTop;
  const former = snapshot();
  table.innerHTML = html;
  table.querySelector("#felt")?.scrollTo(0, scrolled ?? 0);
  if (counts) chooseAgain(counts);
  if (counts && reading) table.querySelector("#turns")?.setAttribute("open", "");
  table.querySelector(".melds .awaited, .set-out")?.scrollIntoView({ block: "nearest" });
  drawHand();
  drawSoundButton();
  const isNewScreen = table.firstElementChild.className !== before;
  if (isNewScreen) scrollTo(0, 0);
  if (focused || isNewScreen) {
    const same = !isNewScreen && focused.id && document.getElementById(focused.id);
    const asked = table.querySelector(".offers button, .awaited");
    const next = asked || same || table.querySelector("#first");
    (next || table.querySelector(".stack[id]") || table.querySelector("h1")).focus({
      preventScroll: true,
    });
  }
  const said = [...table.querySelectorAll("[data-say]")].map((each) => each.textContent);
  setText("spoken", said.join(" "));
  play(former);
}

function pollSoon() {
  clearTimeout(timer);
  const { dataset } = table.firstElementChild;
  const due = Number(dataset.due ?? POLL_MS);
  // The next turn isn't fetched until this turn's cards have stopped moving.
  const wait = Math.max(Math.min(due, POLL_MS), motionLeft());
  if (due > wait) dataset.due = due - wait;
  else delete dataset.due;
  if (dataset.tag) timer = setTimeout(poll, wait);
}

async function poll() {
  const { tag } = table.firstElementChild.dataset;
  if (document.hidden || sending || !tag) return;
  const before = sent;
  const headers = { "If-None-Match": `W/"${tag}"` };
  const part = await fetchPart(table.dataset.poll, { headers, cache: "no-store" });
  if (before !== sent) return;
  if (part && part.status !== 304) show(part, chosenCounts());
  pollSoon();
}

// Sends a form, and retries until it is answered. A move's operation id makes repeats harmless.
async function send(form, button) {
  const body = new URLSearchParams(new FormData(form));
  if (button?.name) body.set(button.name, button.value);
  for (const [rank, count] of chosenCounts()) body.set(`pick-${rank}`, count);
  sending = true;
  form.classList.add("sending");
  sent += 1;
  let part = await fetchPart(form.action, { method: "POST", body });
  while (!part) {
    await new Promise((resume) => setTimeout(resume, POLL_MS));
    part = await fetchPart(form.action, { method: "POST", body });
  }
  sending = false;
  show(part);
  pollSoon();
}

table.addEventListener("submit", (event) => {
  if (!("inPage" in event.target.dataset)) return;
  event.preventDefault();
  if (!sending) send(event.target, event.submitter);
});

// Detects the second half of a double tap, which could otherwise press a button that just appeared.
function isSecondTap({ detail, timeStamp, clientX, clientY }) {
  if (!detail || !lastPress || timeStamp - lastPress.timeStamp > DOUBLE_TAP_MS) return false;
  return Math.hypot(clientX - lastPress.clientX, clientY - lastPress.clientY) < DOUBLE_TAP_PX;
}

table.addEventListener("click", (event) => {
  if (isSecondTap(event)) return event.preventDefault();
  const button = event.target.closest("button");
  const stack = button?.closest(".stack");
  lastPress = button && !stack ? event : null;
  if (sending) return;
  if (button?.id === "clear") {
    chooseAgain(new Map());
    drawHand();
    table.querySelector(".stack").focus({ preventScroll: true });
  }
  if (!stack) return;
  // Any hint or question on show was about the cards chosen before this tap.
  table.querySelector(".offers")?.remove();
  table.querySelector(".reply.question, .reply.hint")?.remove();
  tapStack(stack);
});

document.addEventListener("visibilitychange", poll);
drawHand();
drawSoundButton();
pollSoon();
