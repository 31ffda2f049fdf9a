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
  try {
    await navigator.serviceWorker.register("/offline.js");
    const cache = await caches.open("muster");
    const files = new Set([`${home}qr.svg`]);
    for (const path of [...pages, "/offline/"]) {
      const response = await fetch(path);
      if (!response.ok) return;
      for (const [, file] of (await response.clone().text()).matchAll(/(?:href|src)="(\/static\/[^"]+)"/g)) files.add(file);
      await cache.put(path, response);
    }
    await cache.addAll([...files]);
    await navigator.serviceWorker.ready;
    localStorage.setItem("muster kept", JSON.stringify({ ...kept, [pages[0]]: title }));
    ready();
  } catch {
    if (kept[pages[0]]) ready(); // There is no signal, and what was stored before still stands.
  }
})(document.currentScript.dataset);
