// The service worker. It keeps the player's pages fresh, and shows one only when the network does not answer.
const CACHE = "muster";
const INDEX = "/offline/index"; // Each kept address, with its stamp and when that was last found to be current.
const PATIENCE = 3000;
const KEEPING = { headers: { "Muster-Keeping": "yes" } };
const FILES = /(?:href|src|data-index)="(\/static\/[^"]+|\/photos\/[^"]+|\/[^"]+\/(?:qr\.svg|rules\.json))"|url\((\/photos\/[^)]+)\)/g;
const ANY = { ignoreVary: true };
let keeping = Promise.resolve();

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

const pathOf = ({ url }) => new URL(url).pathname;
const isPage = (response) => response.headers.get("Content-Type")?.startsWith("text/html");
const isFile = (path) => /^\/(static|photos)\//.test(path); // These never change.
const filesIn = (html) => [...html.matchAll(FILES)].map(([, linked, background]) => linked ?? background);
const indexOf = async (cache) => (await (await cache.match(INDEX))?.json()) ?? {};

/** When a thing's own page is gone, so are all of its pages. */
async function forget(cache, gone) {
  const isWholeThing = /^\/[rfb]\/[^/]+\/$/.test(gone);
  for (const kept of await cache.keys()) {
    if (pathOf(kept) === gone || (isWholeThing && pathOf(kept).startsWith(gone))) await cache.delete(kept, ANY);
  }
}

/** A page is stored only after all that it needs. Play may lead to a battle, and then does so with no signal too. */
async function keepPage(cache, path) {
  const response = await fetch(path, KEEPING);
  if (response.status === 404) return forget(cache, path);
  if (!response.ok) throw new Error(`${path} was not kept.`);
  const body = await response.blob();
  for (const file of isPage(response) ? new Set(filesIn(await body.text())) : []) {
    if (isFile(file) && (await cache.match(file, ANY))) continue;
    const fetched = await fetch(file, KEEPING);
    if (fetched.ok) await cache.put(file, fetched);
  }
  await cache.put(pathOf(response), new Response(body, { headers: response.headers }));
  if (response.redirected) await cache.put(path, Response.redirect(response.url));
}

async function dropUnusedFiles(cache) {
  const paths = (await cache.keys()).map(pathOf);
  const used = new Set();
  for (const path of paths.filter((one) => !isFile(one))) {
    const kept = await cache.match(path, ANY);
    if (kept && isPage(kept)) for (const file of filesIn(await kept.text())) used.add(file);
  }
  for (const path of paths.filter((one) => isFile(one) && !used.has(one))) await cache.delete(path, ANY);
}

/** Fetches what the server lists and has changed, and drops what it no longer lists. */
async function keepListed(cache) {
  const { site, pages } = await (await fetch("/offline/pages.json", KEEPING)).json();
  const index = await indexOf(cache);
  let hasDropped = false;
  for (const path of Object.keys(index).filter((one) => !(one in pages))) {
    await cache.delete(path, ANY);
    hasDropped = delete index[path];
  }
  for (const [path, stamp] of Object.entries(pages)) {
    const known = index[path];
    hasDropped ||= Boolean(known) && known.site !== site;
    try {
      if (known?.site !== site || known.stamp !== stamp) await keepPage(cache, path);
      index[path] = { site, stamp, at: Date.now() };
    } catch (error) {
      if (error instanceof TypeError) break; // The signal is gone. Any other failure is of this page alone.
    }
  }
  await cache.put(INDEX, Response.json(index));
  if (hasDropped) await dropUnusedFiles(cache);
}

/** `paths` are what a page asks for; with none, it is all that the server lists. */
async function keep(paths) {
  const cache = await caches.open(CACHE);
  if (!paths.length) return keepListed(cache);
  for (const path of [...paths, "/offline/"]) await keepPage(cache, path); // That page lists the kept games.
}

addEventListener("message", (event) => {
  const tell = (isKept) => event.ports[0].postMessage(isKept);
  keeping = keeping.then(() => keep(event.data)).then(() => tell(true), () => tell(false));
  event.waitUntil(keeping);
});

/** A kept page says how old it is, and gives no verdict, as its roster may have changed since. A frozen copy cannot. */
async function asKept(path, response) {
  if (!isPage(response)) return response;
  const checkedAt = (await indexOf(await caches.open(CACHE)))[path]?.at ?? 0;
  const date = new Date(Math.max(checkedAt, Date.parse(response.headers.get("Date")) || 0));
  const when = date.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const age = +date ? `This is the page as this device kept it on ${when}.` : "This is the page as this device kept it.";
  let html = await response.text();
  html = html.replace('<main id="main">', `<main id="main"><p class="note warning small no-print" id="kept-copy" role="status">Muster cannot be reached. ${age}</p>`);
  if (!path.startsWith("/f/")) {
    html = html.replaceAll(/<b>Verdict:<\/b>[^<]*/g, "<b>Verdict:</b> not known, as this copy may be old");
    html = html.replaceAll(/<span class="verdict (?:legal|illegal|unverified)">[^<]*/g, '<span class="verdict waiting">Not checked');
  }
  const headers = { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": response.headers.get("Content-Security-Policy") };
  return new Response(html, { headers });
}

async function answer(request) {
  const { pathname: path, search } = new URL(request.url);
  const fresh = fetch(request);
  fresh.catch(() => {}); // It is looked at below, by when it may have failed already.
  const kept = await caches.match(path, ANY);
  const ways = [fresh.then((response) => (kept && response.status >= 500 ? kept : response))];
  // The kept page is not the one that a query asks for, so that is waited for.
  if (kept && (!search || path.endsWith("/edit/"))) ways.push(new Promise((resolve) => setTimeout(resolve, PATIENCE, kept)));
  const first = await Promise.race(ways).catch(() => kept);
  if (!first) return (request.mode === "navigate" && (await caches.match("/offline/", ANY))) || Response.error();
  if (first === kept) return asKept(path, kept);
  if (kept && first.status === 404) await forget(await caches.open(CACHE), path);
  return first;
}

/** The operator may have removed it since it was kept. */
async function dropIfRemoved(path) {
  const cache = await caches.open(CACHE);
  if (!(await cache.match(path, ANY))) return;
  if ((await fetch(path, { method: "HEAD" }).catch(() => null))?.status === 404) await cache.delete(path, ANY);
}

addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname: path, searchParams } = new URL(request.url);
  if (request.method !== "GET" || searchParams.has("key")) return;
  if (path.startsWith("/photos/")) event.waitUntil(dropIfRemoved(path));
  if (isFile(path)) event.respondWith(caches.match(path, ANY).then((kept) => kept || fetch(request)));
  else if (request.mode === "navigate" || /\/(qr\.svg|rules\.json)$/.test(path)) event.respondWith(answer(request));
});
