// Sets up the service worker. With it, on HTTPS, the app can be installed and opened offline.

import { isPocket } from "../components/addresses.js";
import { make } from "../components/elements.js";

/** Whether a page can be opened without the server. On plain HTTP, none can. */
export function canReopen() {
  return isPocket || Boolean(navigator.serviceWorker?.controller);
}

/** Installs the service worker, and has it store fresh copies of the pages that work offline. */
export async function workOffline() {
  if (isPocket) return navigator.serviceWorker?.controller?.postMessage("refresh");
  if (!navigator.serviceWorker) return;
  document.head.append(make("link", { rel: "manifest", href: "/manifest.json" }));
  try {
    await navigator.serviceWorker.register("/worker.js");
    (await navigator.serviceWorker.ready).active.postMessage("refresh");
  } catch {
    // Offline, or a private window: the page works as it does on plain HTTP.
  }
}
