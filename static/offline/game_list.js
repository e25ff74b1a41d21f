// Lists the games on this phone, says which of them are unsent, and keeps trying to send those.

import { isPocket } from "../components/addresses.js";
import { dayInWords, make, named, pressable } from "../components/elements.js";
import { askTable } from "../components/question.js";
import { figure } from "../components/typed_numbers.js";
import { pricesFor, standingsFor } from "../scoring/description.js";
import { send } from "../scoring/outbox.js";
import { namesOf } from "../scoring/seats.js";
import {
  addressOf,
  allRecords,
  changesOf,
  forget,
  gameOf,
  isQuestioned,
  kitOf,
  unsentRecords,
} from "../scoring/store.js";

const RETRY_MS = 5000;

function standingsOfRecord(record) {
  const [kit, game] = [kitOf(record), gameOf(record)];
  return kit && standingsFor(pricesFor(kit, game), game);
}

export function isFinished(record) {
  return record.game && standingsOfRecord(record)?.finished;
}

/** Returns a game's card for a list, like those of templates/components/games.html. */
export function gameCard(record) {
  const { sides, played_on } = gameOf(record);
  const { totals = [], leaders, begun, next = 1, finished } = standingsOfRecord(record) ?? {};
  const winners = finished && begun ? leaders : [];
  const row = (name, side) => {
    const won = winners.includes(side) && make("small", winners.length > 1 ? " tied" : " won");
    const total = make("span", figure(totals[side] ?? 0));
    return make(won ? "b.pair" : "span.pair", make("span", named(name), won), total);
  };
  const progress = make("span", finished ? named(kitOf(record).name) : `Round ${next}`);
  const head = make("small.pair", make("span", dayInWords(played_on)), progress);
  return make("li", make("a.panel", { href: addressOf(record) }, head, namesOf(sides).map(row)));
}

/** Returns a button that deletes these games from the phone, after asking. */
function binButton(records, label, redraw) {
  const throwAway = () => {
    for (const { uid } of records) forget(uid);
    redraw();
  };
  const text = "What is on this phone alone can't come back.";
  const ask = () => askTable("Throw it away?", text, ["Keep it"], ["Throw it away", throwAway]);
  return pressable("button.link", label, ask);
}

function unsentCountNotice(record, redraw) {
  const names = record.game ? named(namesOf(gameOf(record).sides).join(" against ")) : "a game";
  const bin = binButton([record], "Throw the count away", redraw);
  return make(
    "p.notice",
    ["A count for ", make("a", { href: addressOf(record) }, names), " is not sent yet. "],
    record.problem && [`${record.problem.error} `, bin],
  );
}

/**
 * Returns the notices to show above a list of games. `answer` is the server's last answer, if any.
 * `redraw` is called when a notice's button has thrown a game away.
 */
export function unsentNotices(answer, redraw) {
  const unsent = unsentRecords();
  const inDoubt = unsent.filter(({ problem }) => problem?.ask_keeper);
  const alone = unsent.filter(({ id, problem }) => !id && !problem);
  const changed = unsent.filter((record) => !alone.includes(record) && !inDoubt.includes(record));
  const aloneNotice = ({ length }, ...advice) => {
    const games = length === 1 ? "1 game" : `${length} games`;
    return length > 0 && make("p.notice", make("b", `${games} on this phone alone. `), ...advice);
  };
  const cause = answer?.body.error ?? "No connection.";
  const doubtNotice = aloneNotice(
    inDoubt,
    make("a", { href: "/bring-home" }, "Check and add"),
    " or ",
    binButton(inDoubt, "throw away", redraw),
  );
  const countNotice = (record) => unsentCountNotice(record, redraw);
  // The pocket edition mentions an unsent game only if a person must answer something about it.
  const needsAnswer = ({ uid, problem }) => problem || changesOf(uid).some(isQuestioned);
  if (isPocket) return [doubtNotice, changed.filter(needsAnswer).map(countNotice)];
  return [
    answer &&
      answer.status !== 200 &&
      make("p.notice", `${cause} You can keep score on this phone.`),
    aloneNotice(alone, "Games are sent by themselves when there is a connection."),
    doubtNotice,
    changed.map(countNotice),
  ];
}

/** Forgets the games that were deleted or closed, unless they have unsent changes. */
function forgetClosedGames() {
  const unsent = unsentRecords().map(({ uid }) => uid);
  for (const { uid, problem } of allRecords()) if (problem && !unsent.includes(uid)) forget(uid);
}

/**
 * Sends every game to the app once, and then retries the unsent ones while `isShown()` is true.
 * Passes each answer to `hear`. Returns a function that sends every game again at once.
 */
export function keepSending(hear, isShown = () => true) {
  let isChecked = false;
  let isBusy = false;
  async function tryNow() {
    if (isBusy || !isShown()) return;
    const unsent = unsentRecords();
    if (isChecked && !unsent.length) return;
    const oldestFirst = (isChecked ? unsent : allRecords()).map(({ uid }) => uid).reverse();
    isBusy = true;
    const answer = await send(oldestFirst).finally(() => (isBusy = false));
    isChecked = answer.status === 200;
    if (isChecked && isShown()) forgetClosedGames();
    hear(answer);
  }
  const checkAgain = () => {
    isChecked = false;
    return tryNow();
  };
  setInterval(tryNow, RETRY_MS);
  document.addEventListener("visibilitychange", () => document.hidden || checkAgain());
  tryNow();
  return checkAgain;
}
