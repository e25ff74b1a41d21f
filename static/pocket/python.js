// Starts and stops Python, and queues the requests for it. One tab runs it at a time.

import { recall, remember } from "../components/storage.js";
import { report, status } from "./status.js";

// Once a request has run this long, scoring carries on without waiting for Python.
const BUSY_MS = 1500;
// The time limit for a step of starting. If Pyodide fails to compile, it logs that and hangs.
const STEP_MS = 90000;
// Some iOS versions kill the page as Pyodide starts. Stop trying, so that scoring still works.
const MOST_UNFINISHED_STARTS = 2;

const folder = new URL(".", location).href;
const settings = JSON.parse(document.querySelector("#python").textContent);

let holdsLock = false;
let worker = null;
let hasStarted = false;
let watchdog;
let catchUp;
let running = null;
let queue = [];

function noteStart(isUnfinished) {
  remember("python starts", isUnfinished ? (recall("python starts") ?? 0) + 1 : null);
}

function stop() {
  clearTimeout(watchdog);
  worker?.terminate();
  worker = null;
  hasStarted = false;
  running?.reply(null);
  running = null;
}

function turnAway(isKept = () => false) {
  for (const each of queue) if (!isKept(each.request)) each.reply(null);
  queue = queue.filter((each) => isKept(each.request));
}

/** Returns whether a request is a posted form. Forms wait for Python; other requests are retried. */
function isForm({ isPage, method }) {
  return isPage && method === "POST";
}

export function fail(failure) {
  stop();
  turnAway();
  report({ phase: "failed", failure });
}

function sendNext() {
  if (running || !hasStarted || !queue.length) return;
  running = { ...queue.shift(), since: performance.now() };
  worker.postMessage(running.request);
}

function reachStep(step) {
  clearTimeout(watchdog);
  watchdog = setTimeout(() => report({ phase: "failed", failure: "It takes too long." }), STEP_MS);
  report({ phase: "starting", step });
}

async function becomeReady() {
  const started = worker;
  hasStarted = true;
  noteStart(false);
  reachStep(4);
  sendNext();
  await catchUp().catch(console.error);
  if (worker !== started) return;
  clearTimeout(watchdog);
  report({ phase: "ready" });
}

function hear({ data }) {
  if (data.step) return reachStep(data.step);
  if (data.started) return becomeReady();
  if (data.failure) {
    console.error(data.failure);
    noteStart(false);
    return hasStarted || data.isOvertaken ? start() : fail(data.failure);
  }
  running.reply(data.answer);
  running = null;
  if (data.isFull) start(true);
  else sendNext();
}

function start(isFull = false) {
  stop();
  turnAway(isForm);
  noteStart(true);
  reachStep(0);
  worker = new Worker(new URL("python_worker.js", import.meta.url), { type: "module" });
  worker.addEventListener("message", hear);
  worker.addEventListener("error", (event) => {
    event.preventDefault();
    fail(event.message ?? "This browser can't run it.");
  });
  worker.postMessage({ ...settings, folder, isFull });
}

/** Starts Python if this tab is the one to run it, and all its files are here. */
export function startIfPossible() {
  if (!holdsLock || worker || status.phase === "failed") return;
  if (!status.cache?.isWhole) report({ phase: "downloading" });
  else if (recall("python starts") < MOST_UNFINISHED_STARTS) start();
  else fail("The browser closed the page each time that it started.");
}

export function tryAgain() {
  stop();
  noteStart(false);
  report({ phase: "downloading" });
  startIfPossible();
}

/**
 * Makes this the tab that runs Python. It steals the lock, since a frozen background tab never
 * releases it. database.js then refuses writes from the tab that lost it.
 */
export function takeOver() {
  if (holdsLock) return;
  holdsLock = true;
  const hold = () => new Promise(startIfPossible);
  navigator.locks.request(`scorekeeper ${folder}`, { steal: true }, hold).catch(() => {
    holdsLock = false;
    noteStart(false);
    stop();
    turnAway();
    report({ phase: "elsewhere" });
  });
}

/** Queues a request for Python. `reply` gets the answer, or null if Python can't give one now. */
export function serve(request, reply) {
  if (!holdsLock) return;
  const isOpen = request.isPage ? status.phase === "ready" : hasStarted;
  if (!isOpen && !(isForm(request) && status.phase !== "failed")) return reply(null);
  const waiting = { request, reply };
  queue.push(waiting);
  if (request.isScoring && running) {
    const giveUp = () => {
      if (!queue.includes(waiting)) return;
      queue.splice(queue.indexOf(waiting), 1);
      reply(null);
    };
    setTimeout(giveUp, running.since + BUSY_MS - performance.now());
  }
  sendNext();
}

/** Registers `send` to run each time Python starts, before any page is drawn from the database. */
export function whenStarted(send) {
  catchUp = send;
}

// Don't count a start as a crash if the page was closed or hidden meanwhile.
addEventListener("pagehide", () => noteStart(false));
document.addEventListener("visibilitychange", () => document.hidden && noteStart(false));
