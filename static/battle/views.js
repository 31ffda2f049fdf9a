// @ts-check
// On a phone, one part of the table at a time. It also keeps the screen awake.
import { all, byId, closest } from "../dom.js";
import { battle } from "./battle.js";

const KEY = `muster view ${battle.home}`;
/** @type {ByName<number>} */
const scrolls = {};
let shown = "";

/** @param {string} id */
export function showView(id, { fromTheTop = false } = {}) {
  scrolls[shown] = scrollY;
  shown = id;
  sessionStorage.setItem(KEY, id);
  for (const view of all(".view")) view.classList.toggle("at-hand", view.id === id);
  for (const button of all(".views button")) button.ariaCurrent = `${button.dataset.view === id}`;
  scrollTo(0, fromTheTop ? 0 : (scrolls[id] ?? 0));
  // A wide screen shows every part, so this one may be further down.
  if (fromTheTop && byId(id).getBoundingClientRect().top > innerHeight / 2) byId(id).scrollIntoView();
  document.dispatchEvent(new CustomEvent("view:change"));
}

byId("play").addEventListener("click", (event) => {
  const id = closest(event, "[data-view]")?.dataset.view;
  if (id) showView(id);
});

// Browsers lend the lock only to HTTPS and localhost, and take it back whenever the page is hidden.
const stayAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
addEventListener("click", stayAwake, { once: true });
stayAwake();
const mine = battle.sides.findIndex((side) => side.isMine);
showView(document.getElementById(sessionStorage.getItem(KEY) ?? "")?.id ?? `side-${Math.max(0, mine)}`);
