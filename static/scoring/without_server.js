// The screens that stand in for the app's pages while it can't be reached: rules, sheet and menu.

import { fill, find, findAll, make, pressable } from "../components/elements.js";
import { offlineChoices } from "../offline/menu.js";
import { sheetOf } from "./sheet.js";
import { home, kit, pathOf } from "./table.js";

function showScreen(heading, content, isWide) {
  const away = find("#away");
  // A history entry lets Back close this screen, as it closes the round form.
  if (away.hidden) history.pushState({ fromBoard: true }, "");
  for (const screen of findAll(".screen")) screen.hidden = screen !== away;
  away.classList.toggle("narrow", !isWide);
  fill(find("#away h1"), heading);
  find("#away main").replaceChildren(...[content].flat());
  find("#away h1").focus();
  scrollTo(0, 0);
}

function scrollToTopic(lesson, hash) {
  lesson.querySelector(`[id="${hash.slice(1)}"]`)?.scrollIntoView();
}

/** Returns the rules in words as an element. The kit's HTML comes from the app, already escaped. */
export function lessonOf(kit) {
  const lesson = Object.assign(make("div"), { innerHTML: kit.lesson });
  lesson.addEventListener("click", (event) => {
    const hash = event.target.closest("a")?.hash;
    if (!hash) return;
    event.preventDefault();
    scrollToTopic(lesson, hash);
  });
  return lesson;
}

function showRules(hash) {
  showScreen("How to play", lessonOf(kit), true);
  if (hash) scrollToTopic(find("#away"), hash);
}

function showSheet() {
  showScreen("Score sheet", sheetOf());
}

function showMenu() {
  const choices = [
    pressable("button", "The rules", () => showRules()),
    pressable("button", "The full sheet, and printing", showSheet),
    ...offlineChoices(showScreen),
  ];
  const items = choices.map((choice) => choice && make("li", choice));
  showScreen("This game", make("ul.menu", items));
}

/** Returns the function that shows a link's page without the app, if there is one. */
export function standInFor(link) {
  return {
    [`${home}/how-to-play`]: () => showRules(link.hash),
    [`${home}/sheet.pdf`]: showSheet,
    [`${home}/menu`]: showMenu,
    [`${home}/seats`]: showMenu,
  }[pathOf(link)];
}

export function startStandIns() {
  find("#away .top a").addEventListener("click", (event) => {
    event.preventDefault();
    history.back();
  });
}
