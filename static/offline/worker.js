// Caches the two start pages, the offline page and their files, for when the server can't be
// reached. The server is asked first, so an upgrade needs nothing from this worker. Games are not
// cached: the offline page draws them from the phone's store.

const CACHE = "scorekeeper";
const OFFLINE = "/offline";
const START_PAGES = ["/", "/games/new"];
const PATIENCE_MS = 4000;
const ANY = { ignoreVary: true };
const GAME = /^(\/games\/[0-9a-f]+)(\/meld|\/display|\/rounds\/.*)?$/;
const RULES = /^\/print$|\/how-to-play/;

async function staticFile(request) {
  const cache = await caches.open(CACHE);
  const cached = await cache.match(request, ANY);
  if (cached) return cached;
  const response = await fetch(request);
  if (response.headers.get("Cache-Control")?.includes("immutable")) {
    await cache.put(request, response.clone()).catch(() => {});
  }
  return response;
}

/** Caches the pages that work offline. Their files are cached first, so that none is missing. */
async function refreshCache() {
  const paths = [...START_PAGES, OFFLINE];
  const pages = await Promise.all(paths.map((path) => fetch(path)));
  if (!pages.every(({ ok }) => ok)) return;
  const files = new Set((await pages.at(-1).clone().text()).match(/\/static\/\w{8}\/[\w/.]+/g));
  if (!(await Promise.all([...files].map(staticFile))).every(({ ok }) => ok)) return;
  const cache = await caches.open(CACHE);
  for (const [index, path] of paths.entries()) await cache.put(path, pages[index]);
  const stamp = [...files][0].split("/")[2];
  const isStale = ({ url }) => url.includes("/static/") && !url.includes(`/static/${stamp}/`);
  await Promise.all((await cache.keys()).filter(isStale).map((old) => cache.delete(old)));
}

/** Resolves to the `fresh` response, or to `standIn` if it fails, `isBad` or takes too long. */
function freshOr(standIn, fresh, isBad, patience) {
  if (!standIn) return fresh;
  const answered = fresh.then((response) => (isBad(response) ? standIn : response));
  const tired = new Promise((resolve) => patience && setTimeout(resolve, patience, standIn));
  return Promise.race([answered.catch(() => standIn), tired]);
}

function hasFailed({ status }) {
  return status >= 500;
}

/** Whether a proxy says that the server is down. Our own error pages have a security policy. */
function isAway(response) {
  return hasFailed(response) && !response.headers.has("Content-Security-Policy");
}

/**
 * Fetches a game's page, or returns the offline page if the server fails. For a game that was
 * opened here before (an empty cache entry marks it), a slow server counts as failing.
 */
async function gamePage(cache, request, game, offline) {
  const fresh = fetch(request);
  fresh.then(({ ok }) => ok && cache.put(game, new Response())).catch(() => {});
  return freshOr(offline, fresh, hasFailed, (await cache.match(game, ANY)) && PATIENCE_MS);
}

async function page(request) {
  const path = new URL(request.url).pathname;
  const cache = await caches.open(CACHE);
  const offline = await cache.match(OFFLINE, ANY);
  if (path === OFFLINE) return offline ?? fetch(request);
  if (GAME.test(path)) return gamePage(cache, request, GAME.exec(path)[1], offline);
  if (START_PAGES.includes(path)) {
    return freshOr(await cache.match(path, ANY), fetch(request), hasFailed, PATIENCE_MS);
  }
  const standIn = Response.redirect(`${OFFLINE}?${RULES.test(path) ? "rules" : "away"}`, 303);
  // Only the rules have a time limit, since a PDF or a backup can be slow to make.
  return freshOr(offline && standIn, fetch(request), isAway, RULES.test(path) && PATIENCE_MS);
}

addEventListener("install", () => self.skipWaiting());
addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
addEventListener("message", (event) => event.waitUntil(refreshCache().catch(() => {})));
addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(page(request));
  else if (new URL(request.url).pathname.startsWith("/static/"))
    event.respondWith(staticFile(request));
});
