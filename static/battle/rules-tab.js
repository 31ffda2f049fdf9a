// @ts-check
// The whole game's rules: searched as they are typed, read by heading, and opened from a card's terms.
import { all, byId, closest, make } from "../dom.js";
import { indexOf } from "./search.js";

const MOST_FOUND = 30;
const box = /** @type {HTMLInputElement} */ (byId("find-rule"));
const response = await fetch(byId("rules").dataset.index ?? "").catch(() => null);
/** @type {RuleRow[]} */
const rows = response?.ok ? (await response.json()).rows : [];
const index = indexOf(rows);

/** @param {RuleRow} row */
function entry({ name, heading, text, page }) {
  const where = make("small", { className: "quiet" }, [heading, page].filter(Boolean).join(" · "));
  return make("div", {}, make("dt", {}, name), " ", make("dd", {}, `${text} `, where));
}

function showFound() {
  const query = box.value.trim().slice(0, 100);
  const found = index.search(query);
  byId("look-ups").replaceChildren(...found.slice(0, MOST_FOUND).map(entry));
  byId("none-found").hidden = !query || found.length > 0 || !rows.length;
  byId("by-heading").hidden = Boolean(query);
}

function showHeadings() {
  const core = rows.filter((row) => row.is_core);
  for (const heading of new Set(core.map((row) => row.heading))) {
    const terms = make("dl", { className: "glossary" }, ...core.filter((row) => row.heading === heading).map(entry));
    byId("core-rules").append(make("details", { className: "card" }, make("summary", {}, heading), terms));
  }
}

/** @param {Element} cell */
const termIn = (cell) =>
  /\p{L}/u.test(cell.textContent ?? "") && index.named(cell.textContent ?? "").find((row) => row.is_core);

const terms = new Map();
for (const cell of all(".more .weapons :is(td, [scope=col])")) {
  if (!terms.has(cell.textContent)) terms.set(cell.textContent, termIn(cell));
  if (terms.get(cell.textContent)) cell.dataset.opens = "";
}
byId("play").addEventListener("click", (event) => {
  const cell = closest(event, "[data-opens], details[open] > summary .stats small");
  const term = cell && termIn(cell);
  if (!term) return;
  event.preventDefault();
  byId("rule-body").replaceChildren(make("dl", {}, entry(term)));
  /** @type {HTMLDialogElement} */ (byId("rule")).showModal();
});
box.addEventListener("input", showFound);
byId("no-rules").hidden = rows.length > 0;
showHeadings();
showFound();
