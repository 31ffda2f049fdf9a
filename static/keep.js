// @ts-check
// Stores a battle, or a roster's play mode and sheet, on this device, for the service worker to show without a signal.
import { all, byId, make } from "./dom.js";
import { storage } from "./storage.js";

const { keeps: home = "", title, roster } = all("script[data-keeps]")[0].dataset;
const kept = JSON.parse(localStorage.getItem("muster kept") || "{}");

function pagesOfTheThing() {
  if (home.startsWith("/r/")) return [`${home}play/`, `${home}sheet/`];
  return [home.startsWith("/b/") ? home : `${home}sheet/`];
}

/**
 * The line was only slow. A sheet can be put right where it stands; a table has a game in it.
 * @param {string} html
 */
function catchUp(html) {
  const note = document.getElementById("kept-copy");
  if (!note || location.search) return;
  const fresh = new DOMParser().parseFromString(html, "text/html");
  if (fresh.querySelector(".paper")) {
    for (const part of [".paper", "#heading"]) document.querySelector(part)?.replaceWith(...all(part, fresh));
    note.remove();
  } else {
    note.append(" ", make("a", { href: location.pathname }, "Muster answers now: reload"));
  }
}

/**
 * Gives whether all of them are still there.
 * @param {string[]} pages
 */
async function keep(pages) {
  storage.keepForGood();
  await navigator.serviceWorker.register("/offline.js");
  const cache = await caches.open("muster");
  const files = new Set([`${home}qr.svg`]);
  for (const path of [...pages, "/offline/"]) {
    const response = await fetch(path);
    if (!response.ok) return false;
    if (response.redirected) continue; // Play leads to a battle that is under way, which keeps itself.
    const html = await response.clone().text();
    for (const [, file] of html.matchAll(/(?:href|src)="(\/static\/[^"]+)"/g)) files.add(file);
    for (const [, file] of html.matchAll(/data-index="([^"]+)"/g)) files.add(file);
    if (path === location.pathname) catchUp(html);
    await cache.put(path, response);
  }
  // With no signal too, Play leads to this battle. A visit to Play after it has ended puts the plain table back.
  if (roster) await cache.put(`${roster}play/`, Response.redirect(new URL(home, location.href)));
  await cache.addAll([...files]);
  await navigator.serviceWorker.ready;
  storage.set("muster kept", JSON.stringify({ ...kept, [pages[0]]: title }));
  return true;
}

// Only HTTPS and localhost have a service worker.
if ("serviceWorker" in navigator) {
  const pages = pagesOfTheThing();
  const isKept = await keep(pages).catch(() => pages[0] in kept); // With no signal, what was stored before stands.
  if (isKept) byId("offline-ready")?.removeAttribute("hidden");
}
