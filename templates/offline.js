// The service worker. It answers from what static/keep.js stored, and only when the network does not.
const PATIENCE = 3000;

addEventListener("install", () => skipWaiting());

/** A kept page says how old it is, and gives no verdict, as its roster may have changed since. A frozen copy cannot. */
async function asKept(response) {
  if (!response.headers.get("Content-Type")?.startsWith("text/html") || /^https?:\/\/[^/]*\/f\//.test(response.url)) return response;
  const date = new Date(response.headers.get("Date") ?? NaN);
  const when = +date ? `on ${date.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })}` : "earlier";
  const note = `<p class="note warning" id="kept-copy" role="status">Muster did not answer, so this is the page as this device kept it ${when}. It may have changed since.</p>`;
  const html = (await response.text())
    .replace('<main id="main">', `<main id="main">${note}`)
    .replaceAll(/<b>Verdict:<\/b>[^<]*/g, "<b>Verdict:</b> not known, as this copy may be old");
  const headers = { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": response.headers.get("Content-Security-Policy") };
  return new Response(html, { headers });
}

/** When a thing's own page is gone, so are all of its pages. */
async function forget(request) {
  const [cache, gone] = [await caches.open("muster"), new URL(request.url).pathname];
  const isWholeThing = /^\/[rfb]\/[^/]+\/$/.test(gone);
  for (const kept of await cache.keys()) {
    const path = new URL(kept.url).pathname;
    if (path === gone || (isWholeThing && path.startsWith(gone))) await cache.delete(kept, { ignoreVary: true });
  }
}

async function answer(request, kept) {
  const fresh = fetch(request);
  if (!kept) {
    const response = await fresh.catch(async () => (await caches.match("/offline/", { ignoreVary: true })) || Response.error());
    if (response.status === 404) await forget(request);
    return response;
  }
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE, kept));
  const first = await Promise.race([fresh.then((response) => (response.status >= 500 ? kept : response)), late]).catch(() => kept);
  if (first === kept) return asKept(kept);
  if (first.status === 404) await forget(request);
  return first;
}

addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname: path, searchParams } = new URL(request.url);
  const isPage = request.mode === "navigate";
  const isStatic = path.startsWith("/static/");
  if (request.method !== "GET" || searchParams.has("key") || !(isPage || isStatic || /\/(qr\.svg|rules\.json)$/.test(path))) return;
  event.respondWith(
    caches.match(request, { ignoreVary: true, ignoreSearch: isPage }).then((kept) => {
      if (isStatic) return kept || fetch(request);
      return answer(request, kept);
    }),
  );
});
