// Reads and writes numbers as people type them. scorekeeper/game/typed_numbers.py must agree.

const GROUPED = [...",. '"].map((mark) => `[1-9]\\d{0,2}(?:[${mark}]\\d{3})+|`).join("");
const WHOLE = `(?:${GROUPED}\\d+)`;
const SUM = new RegExp(`^[+-]? *${WHOLE}(?: *(?:\\+ *-|[+-]) *${WHOLE})*(?: *\\+)?$`);
const TERM = /(-?) *(\d[^+-]*)/g;
// Matches "50 100", which may be a sum with its plus left out, and not 50,100.
const MISSING_PLUS = /[05] [1-9]\d[05]/;

/** Reads a number or a sum: null if empty, NaN if unreadable. A `cost` is always positive. */
export function readSum(text, cost, mostLetters) {
  const plain = text
    .normalize("NFKC")
    .replace(/’/g, "'")
    .replace(/[−–—\u2010]/g, "-")
    .trim();
  if (!plain) return null;
  if (plain.length > mostLetters || !SUM.test(plain) || MISSING_PLUS.test(plain)) return Number.NaN;
  const terms = [...plain.matchAll(TERM)].map((term) => +(term[1] + term[2].replace(/\D/g, "")));
  if (!cost) return addUp(terms);
  return plain[0] === "-" ? addUp(terms.map(Math.abs)) : Math.abs(addUp(terms));
}

export function withLastSignTurned(text) {
  const [, before, sign, last] = text.match(/^(.*?)([-+−–—]*)([^-+−–—]*)$/);
  const minus = /[-−–—]/.test(sign);
  return before + (minus ? (before ? "+" : "") : "−") + last;
}

export function addUp(numbers) {
  return numbers.reduce((sum, number) => sum + number, 0);
}

/** Formats 1695 as "1,695", with a true minus sign. Text is returned unchanged. */
export function figure(value) {
  if (typeof value === "string") return value;
  return `${value}`.replace(/\B(?=(\d{3})+$)/g, ",").replace("-", "−");
}
