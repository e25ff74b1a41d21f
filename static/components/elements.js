// Builds and updates elements. Text is always inserted as text, never as HTML.

import { totalOf } from "../scoring/pricing.js";
import { figure } from "./typed_numbers.js";

export function find(selector) {
  return document.querySelector(selector);
}

export function findAll(selector) {
  return [...document.querySelectorAll(selector)];
}

/** make("p.notice", "Text", child), with an object for attributes. Falsy parts are skipped. */
export function make(tag, ...parts) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  if (classes.length) element.className = classes.join(" ");
  for (const part of parts.flat(3).filter(Boolean)) {
    if (typeof part === "string" || part instanceof Node) element.append(part);
    else for (const [key, value] of Object.entries(part)) element.setAttribute(key, value);
  }
  return element;
}

/** Makes an element's children match `parts`, which are nodes or text, reusing the ones it can. */
function patch(element, parts) {
  for (const [index, part] of parts.entries()) {
    const there = element.childNodes[index];
    const text = part instanceof Text ? part.data : part;
    if (!there) element.append(part);
    else if (there instanceof Text && typeof text === "string") {
      if (there.data !== text) there.data = text;
    } else if (part instanceof Element && there.cloneNode().isEqualNode(part.cloneNode())) {
      there.onclick = part.onclick;
      patch(there, [...part.childNodes]);
    } else there.replaceWith(part);
  }
  while (element.childNodes.length > parts.length) element.lastChild.remove();
}

/** Replaces an element's content, changing only what differs, so that focus is kept. */
export function fill(element, ...parts) {
  if (element) patch(element, parts.flat(3).filter(Boolean));
}

/** Runs `work` after the next paint, so that a slow phone shows a tap's result first. */
export function afterPaint(work) {
  requestAnimationFrame(() => setTimeout(work));
}

/** Returns a button that calls `act`. `parts` are its label and attributes, as for `make`. */
export function pressable(tag, parts, act) {
  const button = make(tag, { type: "button" }, parts);
  // Unlike a listener, this property can be passed to a button that `fill` keeps in the page.
  button.onclick = act;
  return button;
}

export function dayInWords(day) {
  const style = { month: "short", day: "numeric", year: "numeric" };
  return day ? new Date(`${day}T12:00`).toLocaleDateString("en-US", style) : "No date";
}

export function named(name) {
  return make("bdi", name);
}

export function pointsSpan(value) {
  return make(value < 0 ? "span.minus" : "span", figure(value));
}

export function itemTable(items, sumLabel) {
  const line = (label, count, points) =>
    make("tr", make("th", label), make("td", count && `${count}`), make("td", pointsSpan(points)));
  const lines = items.map((item) => line(named(item.label), item.count, item.points));
  return make("table", make("tbody", lines), make("tfoot", line(sumLabel, 0, totalOf(items))));
}

export function secondLook(...parts) {
  return make("div.notice", make("h2", "Worth a second look"), ...parts);
}
