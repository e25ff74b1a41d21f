// What the pocket edition says about itself, on the home page and on a page that waits.

import { make } from "../components/elements.js";

const STEPS = 5;
const MB = 1e6;

export const shell = parent.pocket;

/** Calls `draw` with the shell's status now, and at each change while this page is shown. */
export function watchStatus(draw) {
  const redraw = () => draw(shell.status);
  parent.addEventListener("pocketstatus", redraw);
  addEventListener("pagehide", () => parent.removeEventListener("pocketstatus", redraw));
  redraw();
}

export function downloadWords(cache) {
  if (cache?.failure === "room") return "This phone is too full to hold the rest of Scorekeeper.";
  if (cache?.failure) return "The rest of Scorekeeper will download when there is a connection.";
  const share =
    cache?.total && `: ${Math.floor(cache.bytes / MB)} of ${Math.round(cache.total / MB)} MB`;
  return `Downloading the rest of Scorekeeper${share || ""}.`;
}

export function progressBar({ phase, step, cache }) {
  const [value, max] = phase === "starting" ? [step + 0.5, STEPS] : [cache?.bytes, cache?.total];
  return make("progress", { "aria-label": "Progress", ...(max ? { value, max } : {}) });
}

/** Returns whether Python failed to download or start, so that waiting won't help. */
export function isStuck({ phase, cache }) {
  return phase === "failed" || (phase === "downloading" && Boolean(cache?.failure));
}

export function rescueButtons({ phase }) {
  return make(
    "p.buttons",
    make(
      "button",
      { type: "button", "data-pocket": "saveRescueFile" },
      "Save all my games as a file",
    ),
    phase === "failed" &&
      make("button", { type: "button", "data-pocket": "tryAgain" }, "Try again"),
  );
}

export const FAILED = "The history can't open on this phone just now. Keeping score still works.";

addEventListener("click", ({ target }) => shell[target.dataset?.pocket]?.());
