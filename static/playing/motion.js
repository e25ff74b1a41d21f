// Shows what changed at the table as moving cards. The server lists the steps, and where each card
// starts and ends. The page is already up to date and takes taps, while copies of cards move.
import { sound } from "./sounds.js";

const FLIGHT_MS = 380;
const BETWEEN_CARDS_MS = 80;
const SQUARING_MS = 750;
// A long turn is sped up to fit the computer's pace, within these bounds.
const SHORTEST_TURN_MS = 600;
const LONGEST_TURN_MS = 3000;
const FIREWORK_CARDS = 18;
const table = document.getElementById("table");
const layer = document.body.appendChild(document.createElement("div"));
layer.id = "flights";
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
// Each animation in progress, with the function that tidies up after it.
const running = new Map();
let endsAt = 0;

/** Returns how many milliseconds the cards will still be moving. */
export const motionLeft = () => Math.max(0, endsAt - performance.now());

function animate(element, frames, timing, tidy = () => {}) {
  const animation = element.animate(frames, timing);
  running.set(animation, tidy);
  animation.onfinish = () => running.delete(animation) && tidy();
}

function finishAll() {
  for (const [animation, tidy] of running) {
    animation.cancel();
    tidy();
  }
  running.clear();
  endsAt = 0;
}

// Returns the middle of an element, kept inside the felt if it has been scrolled out of view.
function spotOf(element) {
  const box = (element.querySelector(":scope > .card") ?? element).getBoundingClientRect();
  const { top, bottom } = element.closest(".felt")?.getBoundingClientRect() ?? box;
  const y = Math.min(Math.max(box.top + box.height / 2, top), bottom);
  return { x: box.left + box.width / 2, y, width: Math.min(Math.max(box.width, 28), 60) };
}

function places() {
  const elements = [...table.querySelectorAll("[data-place], [data-waits], .heap, .stack[id]")];
  const named = (element) => [element.dataset.place ?? element.id, { element, ...spotOf(element) }];
  return new Map(elements.map(named));
}

/** Records where the cards lie. Call it before the page changes, and pass the result to `play`. */
export function snapshot() {
  finishAll();
  return {
    ...table.querySelector("#steps")?.dataset,
    places: places(),
    wasMyTurn: Boolean(table.querySelector(".mine.to-play")),
  };
}

function at({ x, y, width }, degrees = 0) {
  return { transform: `translate(${x}px, ${y}px) rotate(${degrees}deg)`, width, opacity: 1 };
}

// Animates a copy of a card through keyframes. Each keyframe gives the card's `width` in pixels.
function fly(card, frames, timing) {
  const copy = layer.appendChild(card.cloneNode(true));
  const fullWidth = copy.clientWidth;
  const scaled = frames.map(({ width, transform, ...rest }) => ({
    ...rest,
    transform: `${transform} scale(${width / fullWidth})`,
  }));
  animate(copy, scaled, timing, () => copy.remove());
}

function travel(card, start, end, timing) {
  const middle = { x: (start.x + end.x) / 2, y: (start.y + end.y) / 2 - 12, width: 58 };
  const frames = [at(start), at(middle, end.x > start.x ? 7 : -7), at(end)];
  fly(card, frames, { ...timing, easing: "ease-in-out" });
}

// Animates the closing of a book: its cards fan out above its place, and then close into a stack.
function squareUp(cards, book, timing) {
  const x = Math.min(Math.max(book.x, 100), innerWidth - 100);
  const raised = { x, y: book.y - 16, width: 54 };
  cards.forEach((card, index) => {
    const fromMiddle = index - (cards.length - 1) / 2;
    const fanned = at({ ...raised, x: x + fromMiddle * 18 }, fromMiddle * 7);
    const frames = [at(book), fanned, fanned, at(raised), at(book)];
    fly(
      card,
      frames.map((frame) => ({ ...frame, easing: "ease-in-out" })),
      timing,
    );
  });
}

// Shows an element's `former` contents for `delay` milliseconds, or hides it if it is new.
function holdBack(element, former, delay) {
  if (!former) return animate(element, { opacity: [0, 0] }, delay);
  // A stack in the hand keeps its new contents, because a tap makes hand.js change them.
  if (element.matches(".stack")) return;
  const contents = [...element.childNodes];
  element.replaceChildren(...former.childNodes);
  animate(element, null, delay, () => element.replaceChildren(...contents));
}

// Gives each step a start and an end time, shortened by `scale` to fit the computer's pace.
function timetable(steps, pace) {
  const lasts = ({ dataset, children }) =>
    dataset.kind === "book" ? SQUARING_MS : FLIGHT_MS + (children.length - 1) * BETWEEN_CARDS_MS;
  const unhurried = steps.reduce((sum, step) => sum + lasts(step), 0);
  const allowed = Math.min(Math.max(pace * 1000, SHORTEST_TURN_MS), LONGEST_TURN_MS);
  // The player's own move is never hurried much, whatever the computer's pace.
  const scale = Math.min(1, (steps.length > 2 ? allowed : LONGEST_TURN_MS) / unhurried);
  let end = 0;
  const timed = steps.map((step) => {
    const start = end;
    end += lasts(step) * scale;
    return { kind: step.dataset.kind, flights: [...step.children], start, end };
  });
  return { timed, scale, end };
}

function soundSteps({ timed, scale }) {
  const gap = BETWEEN_CARDS_MS * scale;
  for (const { kind, flights, start, end } of timed) {
    const isPutDown = kind === "lay" || kind === "discard";
    if (kind === "book") sound("book", (start + end) / 2);
    else if (isPutDown) sound("snap", start + FLIGHT_MS * scale, flights.length, gap);
    else sound("slide", start, flights.length, gap);
  }
}

function moveSteps({ timed, scale, end: lastEnd }, before) {
  const now = places();
  const fresh = [...table.querySelectorAll(".stack.fresh")];
  const stacks = fresh.length ? fresh : [...table.querySelectorAll(".stack[id]")];
  const inHand = (index) => now.get(stacks[index % stacks.length]?.id);
  // For each element that cards land on, the delay before it shows its new contents.
  const arrivals = new Map();

  for (const { kind, flights, start, end } of timed) {
    const cards = flights.map((flight) => flight.firstElementChild);
    if (kind === "book") {
      const book = now.get(flights[0].dataset.end);
      if (book) squareUp(cards, book, { delay: start, duration: end - start });
      continue;
    }
    flights.forEach(({ dataset }, index) => {
      const from = before.get(dataset.start) ?? now.get(dataset.start) ?? inHand(index);
      const to = dataset.end === "hand" ? inHand(index) : now.get(dataset.end);
      if (!from || !to) return;
      const delay = start + index * BETWEEN_CARDS_MS * scale;
      const duration = FLIGHT_MS * scale;
      // If a card's stack or foot has gone from the page, its copy waits there until it moves.
      const isGone = before.has(dataset.start) && !now.has(dataset.start);
      travel(cards[index], from, to, { delay, duration, fill: isGone ? "backwards" : "none" });
      // A new element appears as its first card lands. An old one changes as its last card lands.
      const isNew = !before.has(to.element.dataset.place ?? to.element.id);
      if (!isNew || !arrivals.has(to.element)) arrivals.set(to.element, delay + duration);
    });
  }
  for (const [name, { element }] of now) {
    const delay = "waits" in element.dataset ? lastEnd : arrivals.get(element);
    if (delay) holdBack(element, before.get(name)?.element, delay);
  }
  endsAt = performance.now() + lastEnd;
}

function deal() {
  const stacks = [...table.querySelectorAll(".stack[id]")];
  sound("slide", 0, stacks.length, BETWEEN_CARDS_MS);
  if (reducedMotion.matches) return;
  const stock = spotOf(table.querySelector("#stock"));
  stacks.forEach((stack, index) => {
    const delay = index * BETWEEN_CARDS_MS;
    travel(stack.querySelector(".card"), stock, spotOf(stack), { delay, duration: FLIGHT_MS });
    holdBack(stack, null, delay + FLIGHT_MS);
  });
}

// Animates going out: the last turn's cards land one by one, and copies then scatter over the page.
function goOut(finale) {
  const cards = [...finale.querySelectorAll(".card")];
  const landed = FLIGHT_MS + cards.length * BETWEEN_CARDS_MS;
  sound("snap", FLIGHT_MS, cards.length, BETWEEN_CARDS_MS);
  sound("out", landed);
  if (reducedMotion.matches || !cards.length) return;
  cards.forEach((card, index) => {
    const timing = { delay: index * BETWEEN_CARDS_MS, duration: FLIGHT_MS, fill: "backwards" };
    animate(card, { opacity: [0, 1], scale: [1.8, 1], translate: ["0 90px", "0 0"] }, timing);
  });
  animate(finale.firstElementChild, { scale: [1, 1.2, 1] }, { delay: landed, duration: 500 });
  const start = { ...spotOf(finale), width: 30 };
  for (let index = 0; index < FIREWORK_CARDS; index += 1) {
    const across = (index / (FIREWORK_CARDS - 1) - 0.5) * innerWidth;
    const peak = { x: start.x + across * 0.7, y: start.y * Math.random(), width: 40 };
    const floor = { x: start.x + across * 1.3, y: innerHeight + 60, width: 48 };
    const spin = (Math.random() - 0.5) * 400;
    const frames = [
      { ...at(start), easing: "ease-out" },
      { ...at(peak, spin / 3), offset: 0.3, easing: "ease-in" },
      at(floor, spin),
    ];
    const timing = { delay: landed, duration: 1300 + Math.random() * 600 };
    fly(cards[index % cards.length], frames, timing);
  }
}

/** Animates and sounds the steps that were made since the snapshot `before`. */
export function play(before) {
  const list = table.querySelector("#steps");
  const finale = table.querySelector(".finale.out");
  if (finale && before.round) goOut(finale);
  if (!list) return;
  if (list.dataset.round !== before.round) return deal();

  const isNew = (step) => Number(step.dataset.after) > Number(before.moves);
  const plan = timetable([...list.content.children].filter(isNew), Number(list.dataset.pace));
  soundSteps(plan);
  if (!before.wasMyTurn && table.querySelector(".mine.to-play")) sound("turn", plan.end + 150);
  if (plan.end && !reducedMotion.matches) moveSteps(plan, before.places);
}
