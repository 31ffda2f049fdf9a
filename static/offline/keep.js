// @ts-check
// Asks the service worker to keep this player's pages, once the page has been left alone for a moment.
import { all, make } from "../dom.js";
import { queue } from "../queue.js";
import { storage } from "../storage.js";

const AFTER_LOADING = 1500;
const AFTER_AN_EDIT = 5000;
let timer = 0;

/**
 * @param {string[]} paths None means all that the server lists.
 * @returns {Promise<boolean>} Whether that worked.
 */
async function keep(paths) {
  await navigator.serviceWorker.register("/offline.js").catch(() => {}); // With no signal, the one from before serves.
  const [{ active }, { port1, port2 }] = [await navigator.serviceWorker.ready, new MessageChannel()];
  active?.postMessage(paths, [port2]);
  return new Promise((resolve) =>
    Object.assign(port1, { onmessage: (/** @type {MessageEvent} */ { data }) => resolve(data) }),
  );
}

async function keepListed() {
  clearTimeout(timer);
  timer = 0;
  if (!queue.waiting().length && (await keep([]))) document.documentElement.dataset.offline = "ready";
}

/** @param {number} pause */
function keepSoon(pause) {
  delete document.documentElement.dataset.offline;
  clearTimeout(timer);
  timer = setTimeout(keepListed, pause);
}

/** A table or a sheet is kept for whoever opens it, though it may be another player's. */
async function keepThisPage() {
  const paths = all("link[data-keep]").map((link) => link.getAttribute("href") ?? "");
  if (!paths.length) return;
  storage.keepForGood();
  const isFresh = await keep(paths);
  if (isFresh || (await caches.match(paths[0]))) document.getElementById("offline-ready")?.removeAttribute("hidden");
}

async function offerReload() {
  const answer = document.getElementById("kept-copy") && (await fetch("/healthz").catch(() => null));
  const note = document.getElementById("kept-copy");
  if (!answer?.ok || !note || note.querySelector("a")) return;
  note.append(" ", make("a", { href: location.pathname + location.search }, "The signal is back. Reload the page."));
}

// Only HTTPS and localhost have a service worker.
if ("serviceWorker" in navigator) {
  keepThisPage();
  keepSoon(AFTER_LOADING);
  offerReload();
  addEventListener("online", offerReload);
  addEventListener("online", () => keepSoon(AFTER_LOADING));
  document.addEventListener("queue:answer", () => keepSoon(AFTER_AN_EDIT));
  document.addEventListener("visibilitychange", () => document.hidden && timer && keepListed());
}
