// Keeps the editor as it last looked, for the service worker to show after a reload with no signal.
(async () => {
  storage.keepForGood();
  if (!("serviceWorker" in navigator)) return; // Only HTTPS and localhost have one.
  let timer = null;

  async function keep() {
    const page = document.documentElement.cloneNode(true);
    page.toggleAttribute("data-kept", true);
    page.className = "";
    page.querySelector("body").append(page.querySelector("#waiting"));
    page.querySelector("#picker").removeAttribute("open");
    page.querySelector("#picker > div").replaceChildren();
    for (const note of page.querySelectorAll("main > .note")) note.remove();
    const headers = { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": "script-src 'self'", Date: new Date().toUTCString() };
    await (await caches.open("muster")).put(location.pathname, new Response(`<!DOCTYPE html>${page.outerHTML}`, { headers }));
  }

  // Copying the page takes a few frames, which a tap that waits for its answer must not pay for.
  const keepIfIdle = () => queue.waiting().length || document.getElementById("kept-copy") || keep().catch(() => {});

  try {
    await navigator.serviceWorker.register("/offline.js");
    const files = [...document.querySelectorAll('[src^="/static/"], link[href^="/static/"]')].map((file) => file.src || file.href);
    await (await caches.open("muster")).addAll([...new Set(files), "/offline/"]);
    if (!document.getElementById("kept-copy")) await keep();
  } catch {
    // There is no signal, and what was kept before still stands.
  }
  document.addEventListener("editor:shown", () => {
    clearTimeout(timer);
    timer = setTimeout(keepIfIdle, 1000);
  });
})();
