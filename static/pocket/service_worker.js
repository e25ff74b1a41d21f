// The pocket edition's service worker. It caches the edition's files, and passes the app's requests
// to the page that runs Python. EDITION and FILES are written above this when an edition is built.

const FOLDER = self.registration.scope;
const ROOT = `${FOLDER}app`;
// Files are cached by their hash, so an update fetches only those that changed.
const CACHE = `scorekeeper ${FOLDER}`;
const STALLED_MS = 30000;
const POLICY = "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'";
const TYPES = {
  css: "text/css",
  html: "text/html; charset=utf-8",
  js: "text/javascript",
  json: "application/json",
  mjs: "text/javascript",
  png: "image/png",
  svg: "image/svg+xml",
  wasm: "application/wasm",
};
// The pages that keep score without Python, and the files that stand in for them.
const START_PAGES = { "/": "index.html", "/games/new": "new.html" };
const GAME = /^\/games\/[0-9a-f]+(\/meld|\/display|\/rounds\/.*)?$/;

const fileAt = new Map(FILES.map((file) => [FOLDER + file.path, file]));
const downloads = new Map();
let filling = null;
let failure = "";

function keyOf(file) {
  return `${FOLDER}${file.path}?${file.hash}`;
}

async function isGenuine(file, body) {
  // Hosts may add scripts to a page, so check it by the edition's name and not by its hash.
  if (file.path.endsWith(".html")) return (await body.text()).includes(EDITION);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await body.arrayBuffer()));
  return [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("") === file.hash;
}

async function download(file, progress) {
  const stalled = new AbortController();
  const watch = () => setTimeout(() => stalled.abort(), STALLED_MS);
  let timer = watch();
  const address = FOLDER + file.path + (file.packed ? ".bin" : "");
  // Packed files are large and go in our own cache, so keep them out of the browser's.
  const cache = file.packed ? "no-store" : "no-cache";
  const reader = (await fetch(address, { cache, signal: stalled.signal })).body.getReader();
  const chunks = [];
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    clearTimeout(timer);
    timer = watch();
    chunks.push(read.value);
    progress.bytes += read.value.length;
  }
  clearTimeout(timer);
  const body = new Blob(chunks);
  if (!(await isGenuine(file, body))) throw new Error(`${file.path} is not this edition's.`);
  const content = file.packed ? body.stream().pipeThrough(new DecompressionStream("gzip")) : body;
  const type = TYPES[file.path.split(".").at(-1)] ?? "application/octet-stream";
  const response = new Response(content, { headers: { "Content-Type": type } });
  await (await caches.open(CACHE)).put(keyOf(file), response);
}

/** Downloads a file into the cache. Callers that ask at the same time share one download. */
function fetchOnce(file) {
  if (!downloads.has(file)) {
    const progress = { bytes: 0 };
    progress.done = download(file, progress).finally(() => downloads.delete(file));
    downloads.set(file, progress);
  }
  return downloads.get(file).done;
}

async function missingOf(files) {
  const kept = new Set((await (await caches.open(CACHE)).keys()).map(({ url }) => url));
  return files.filter((file) => !kept.has(keyOf(file)));
}

/** Fetches what the cache lacks, a few files at a time so that none is starved. */
async function fill(files) {
  const missing = await missingOf(files);
  const fetchInTurn = async () => {
    while (missing.length) await fetchOnce(missing.shift());
  };
  await Promise.all([1, 2, 3, 4].map(fetchInTurn));
}

/** Returns a response that says how much of the edition is cached, and starts fetching the rest. */
async function cacheState(event) {
  const missing = await missingOf(FILES);
  const total = FILES.reduce((sum, file) => sum + file.bytes, 0);
  const toCome = missing.reduce(
    (sum, file) => sum + file.bytes - (downloads.get(file)?.bytes ?? 0),
    0,
  );
  if (!missing.length || [...downloads.values()].some(({ bytes }) => bytes)) failure = "";
  const state = { isWhole: !missing.length, bytes: total - toCome, total, failure };
  if (missing.length && !filling) {
    filling = fill(FILES)
      .catch((error) => {
        failure = error.name === "QuotaExceededError" ? "room" : "connection";
      })
      .finally(() => {
        filling = null;
      });
    event.waitUntil(filling);
  }
  return new Response(JSON.stringify(state));
}

async function cached(file) {
  const find = () => caches.match(keyOf(file), { cacheName: CACHE });
  const kept = (await find()) ?? (await fetchOnce(file).then(find, find));
  if (kept) return kept;
  // The file couldn't be cached. Copy the response, since a browser refuses a redirected one.
  const fresh = await fetch(FOLDER + file.path);
  return new Response(fresh.body, fresh);
}

/** Resolves to the app's [status, headers, body], or to null if it can't answer now. */
async function askApp(request, path, isScoring) {
  const { method, headers, mode } = request;
  const body = await request.arrayBuffer();
  const message = {
    method,
    path,
    headers: [...headers],
    body,
    isScoring,
    isPage: mode === "navigate",
  };
  const windows = await self.clients.matchAll({ includeUncontrolled: true });
  const answered = new AbortController();
  return new Promise((resolve) => {
    for (const each of windows.filter(
      ({ url }) => url.startsWith(FOLDER) && !url.startsWith(ROOT),
    )) {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => resolve(data);
      each.postMessage(message, [port2]);
    }
    // The page that runs Python holds this lock. If it is free, no answer will come.
    const options = { mode: "shared", signal: answered.signal };
    navigator.locks.request(CACHE, options, () => resolve(null)).catch(() => {});
  }).finally(() => answered.abort());
}

function inFolder(path) {
  return path.startsWith("/") ? ROOT + path : path;
}

function responseOf([status, given, body]) {
  const headers = new Headers(given);
  if (headers.has("Location")) headers.set("Location", inFolder(headers.get("Location")));
  return new Response([204, 304].includes(status) ? null : body, { status, headers });
}

/** Returns a cached page marked `data-stand-in`, with links to files that work at any address. */
async function standIn(response) {
  const page = (await response.text()).replace("<html", "<html data-stand-in");
  const headers = { "Content-Type": TYPES.html, "Content-Security-Policy": POLICY };
  return new Response(page.replaceAll('"../static/', '"/static/'), { headers });
}

async function ownPage(name) {
  return standIn(await cached(fileAt.get(`${ROOT}/${name}`)));
}

/** Caches the start pages as Python draws them, with the group's rules and players. */
async function copyStartPages() {
  for (const route of Object.keys(START_PAGES)) {
    const answer = await askApp(new Request(ROOT + route), route, false);
    if (answer?.[0] === 200) await (await caches.open(CACHE)).put(ROOT + route, responseOf(answer));
  }
}

async function appResponse(request, path) {
  const [route] = path.split("?");
  const isPage = request.mode === "navigate";
  if (isPage && route === "/offline") return ownPage("offline.html");
  const isScoring =
    isPage && request.method === "GET" && (route in START_PAGES || GAME.test(route));
  const answer = await askApp(request, path, isScoring);
  if (answer) return responseOf(answer);
  if (!isPage) return Response.error();
  // Redirect an unanswered form, so that reloading the waiting page can't send it again.
  if (request.method !== "GET") return Response.redirect(`${ROOT}/waiting.html?unsent`, 303);
  if (!isScoring) return ownPage("waiting.html");
  if (GAME.test(route)) return ownPage("offline.html");
  const copy = await caches.match(ROOT + route, { cacheName: CACHE, ignoreVary: true });
  return copy ? standIn(copy) : ownPage(START_PAGES[route]);
}

async function respond(event) {
  const { request } = event;
  const url = new URL(request.url);
  const address = url.origin + url.pathname;
  if (address === `${FOLDER}cache-state`) return cacheState(event);
  const file = fileAt.get(address === FOLDER ? `${FOLDER}index.html` : address);
  if (file) return cached(file);
  const isInRoot = address.startsWith(`${ROOT}/`);
  // Pass on requests that are neither to nor from our pages: another site may share the folder.
  const asker = request.mode !== "navigate" && (await self.clients.get(event.clientId));
  const askerAddress = asker?.url?.split(/[?#]/)[0].replace(/index\.html$/, "") ?? "";
  if (!isInRoot && askerAddress !== FOLDER && !askerAddress.startsWith(`${ROOT}/`)) {
    return fetch(request);
  }
  const path = isInRoot ? address.slice(ROOT.length) : url.pathname;
  // A file that is not listed belongs to a newer edition, whose page came from the host.
  const name = address.startsWith(`${FOLDER}static/`)
    ? address.slice(FOLDER.length)
    : path.slice(1);
  if (!name.startsWith("static/")) return appResponse(request, path + url.search);
  return fileAt.has(FOLDER + name) ? cached(fileAt.get(FOLDER + name)) : fetch(FOLDER + name);
}

/** Installs the edition. An update downloads first; a first install fills the cache later. */
async function install() {
  const isUpdate = self.registration.active && (await caches.has(CACHE));
  const hasPython =
    isUpdate &&
    (await (await caches.open(CACHE)).keys()).some(({ url }) => url.includes("/python/"));
  await fill(hasPython ? FILES : FILES.filter((file) => !file.packed));
  if (!hasPython) await self.skipWaiting();
}

async function activate() {
  const cache = await caches.open(CACHE);
  const wanted = new Set(FILES.map(keyOf));
  const stale = (await cache.keys()).filter(({ url }) => !wanted.has(url));
  // Editions up to 1.0 had a cache each.
  const older = (await caches.keys()).filter((name) => name.startsWith(`pocket ${FOLDER} `));
  await Promise.all([
    ...stale.map((key) => cache.delete(key)),
    ...older.map((name) => caches.delete(name)),
  ]);
  await self.clients.claim();
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("message", (event) => {
  if (event.data === "refresh") event.waitUntil(copyStartPages().catch(() => {}));
  if (event.data === "take over") event.waitUntil(self.skipWaiting());
  if (event.data === "claim") event.waitUntil(self.clients.claim());
});
addEventListener("fetch", (event) => {
  if (new URL(event.request.url).origin === location.origin) event.respondWith(respond(event));
});
