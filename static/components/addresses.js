// Converts between the app's paths, which start at "/", and the pocket edition's, which are under a
// folder. Links, forms and fetch are converted for us, but reading or setting `location` is not.

const root = window.frameElement?.dataset.root ?? "";

export const isPocket = root !== "";

/** Whether the pocket edition shows this page from its cache, because Python couldn't answer. */
export const isStandIn =
  isPocket &&
  (document.documentElement.hasAttribute("data-stand-in") ||
    parent.pocket.status.phase !== "ready");

/** Returns the address to give `location` or `history` for one of the app's paths. */
export function addressOf(path) {
  return path.startsWith("/") && !path.startsWith(`${root}/`) ? root + path : path;
}

/** Returns the app's path in a link or a location, without the pocket edition's folder. */
export function appPathOf({ pathname }) {
  return pathname.startsWith(`${root}/`) ? pathname.slice(root.length) : pathname;
}

/** Returns whether the pocket edition is loading another page, which a reload would cancel. */
export function isLeaving() {
  return document.documentElement.hasAttribute("data-leaving");
}
