// On a phone, one part of the table at a time. It also keeps the screen awake, and opens a card's terms.
import { make } from "../dom.js";
import { battle } from "./battle.js";

const KEY = `muster view ${battle.home}`;
const plain = (text) => text.normalize("NFKD").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
const terms = new Map([...document.querySelectorAll("[data-names]")].reverse().flatMap((term) => term.dataset.names.split(" ").map((name) => [name, term])));
const scrolls = {};
let shown = null;

function show(id) {
  scrolls[shown] = scrollY;
  sessionStorage[KEY] = shown = id;
  for (const view of document.querySelectorAll(".view")) view.classList.toggle("at-hand", view.id === id);
  for (const button of document.querySelectorAll(".views button")) button.ariaCurrent = button.dataset.view === id;
  scrollTo(0, scrolls[id] ?? 0);
  document.dispatchEvent(new CustomEvent("view:change"));
}

for (const cell of document.querySelectorAll(".more .weapons :is(td, [scope=col])")) {
  if (terms.has(plain(cell.textContent)) && /\p{L}/u.test(cell.textContent)) cell.dataset.opens = "";
}
document.getElementById("play").addEventListener("click", (event) => {
  const view = event.target.closest("[data-view]");
  if (view) return show(view.dataset.view);
  const term = event.target.matches("[data-opens], details[open] > summary .stats small") && terms.get(plain(event.target.textContent));
  if (!term) return;
  event.preventDefault();
  document.getElementById("rule-body").replaceChildren(make("dl", {}, ...term.cloneNode(true).children));
  document.getElementById("rule").showModal();
});

// Browsers lend the lock only to HTTPS and localhost, and take it back whenever the page is hidden.
const stayAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
addEventListener("click", stayAwake, { once: true });
stayAwake();
const first = `side-${Math.max(0, battle.sides.findIndex((side) => side.isMine))}`;
show(document.getElementById(sessionStorage[KEY])?.id ?? first);
