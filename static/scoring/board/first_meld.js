// Searches for a way to lay some cards down as melds. game/first_meld.py describes its input.

import { addUp } from "../../components/typed_numbers.js";

function cached(work) {
  const answers = new Map();
  return (...given) => {
    if (!answers.has(`${given}`)) answers.set(`${given}`, work(...given));
    return answers.get(`${given}`);
  };
}

/** Whether these cards can all be melded. Takes the price list's `melds`, and counts by row key. */
export function canBeMelded({ rows, shapes, book, most }, counts) {
  // Whether the rows from `at` on can be melded. `wilds` is those found less those used, so it may
  // be negative on the way.
  const fromRow = cached((at, wilds) => {
    if (at === rows.length) return wildsAlone(wilds, 1);
    const [key, ranks, , hasWilds] = rows[at];
    const count = counts[key] ?? 0;
    const ownWilds = [...Array(hasWilds ? count + 1 : 1).keys()];
    return ownWilds.some((own) => lay(at, count - own, ranks, wilds + own));
  });
  // Tries each way to meld a row's naturals, with at most one unfinished meld per rank.
  const lay = cached((at, naturals, openMelds, wilds) => {
    if (!naturals) return fromRow(at + 1, wilds);
    const [, ranks, takesWilds] = rows[at];
    return shapes.some(([used, joined]) => {
      const left = openMelds - (used + joined < book);
      const fits = ranks && used && used <= naturals && (takesWilds || !joined) && left >= 0;
      return fits && lay(at, naturals - used, left, wilds - joined);
    });
  });
  const wildsAlone = cached((wilds, openMelds) => {
    if (!wilds) return true;
    return shapes.some(([used, size]) => {
      const left = openMelds - (size < book);
      return !used && size <= wilds && left >= 0 && wildsAlone(wilds - size, left);
    });
  });
  return addUp(Object.values(counts)) > most || fromRow(0, 0);
}
