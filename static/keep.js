// Stores a battle, or a roster's play mode and sheet, on this device, for the service worker to show without a signal.
(async ({ home, title }) => {
  const kept = JSON.parse(localStorage.getItem("muster kept") || "{}");
  if (!home) {
    for (const [path, name] of Object.entries(kept)) {
      const link = Object.assign(document.createElement("a"), { href: path, textContent: name });
      document.getElementById("kept").appendChild(document.createElement("li")).append(link);
    }
    return;
  }
  if (!("serviceWorker" in navigator)) return; // Only HTTPS and localhost have one.
  const ready = () => document.getElementById("offline-ready")?.removeAttribute("hidden");
  const pages = home.startsWith("/r/") ? [`${home}play/`, `${home}sheet/`] : [home.startsWith("/b/") ? home : `${home}sheet/`];

  /** The line was only slow. A sheet can be put right where it stands; a table has a game in it. */
  async function catchUp(response) {
    const note = document.getElementById("kept-copy");
    if (!note || location.search) return;
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
    const parts = fresh.querySelector(".paper") ? [".paper", "#heading"] : [];
    for (const part of parts) document.querySelector(part).replaceWith(fresh.querySelector(part));
    if (parts.length) note.remove();
    else note.append(" ", Object.assign(document.createElement("a"), { href: location.pathname, textContent: "Muster answers now: reload" }));
  }

  try {
    storage.keepForGood();
    await navigator.serviceWorker.register("/offline.js");
    const cache = await caches.open("muster");
    const files = new Set([`${home}qr.svg`]);
    for (const path of [...pages, "/offline/"]) {
      const response = await fetch(path);
      if (!response.ok) return;
      for (const [, file] of (await response.clone().text()).matchAll(/(?:href|src)="(\/static\/[^"]+)"/g)) files.add(file);
      if (path === location.pathname) await catchUp(response.clone());
      await cache.put(path, response);
    }
    await cache.addAll([...files]);
    await navigator.serviceWorker.ready;
    storage.set("muster kept", JSON.stringify({ ...kept, [pages[0]]: title }));
    ready();
  } catch {
    if (kept[pages[0]]) ready(); // There is no signal, and what was stored before still stands.
  }
})(document.currentScript.dataset);
