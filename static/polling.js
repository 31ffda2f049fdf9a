// @ts-check
// htmx asks for news from each `data-polls`. This holds it back from whatever the player is in the middle of.
import { closest } from "./dom.js";

const AFTER_A_TAP = 1500;
const FIELD = "input, select, textarea";
/** @type {Set<Element>} */
const typedInto = new Set();
let tappedAt = 0;

/** @param {Element} part */
function isInUse(part) {
  const fields = [...typedInto, document.activeElement].filter((field) => field?.matches(FIELD));
  return fields.some((field) => part.contains(field)) || Date.now() - tappedAt < AFTER_A_TAP;
}

addEventListener("pointerdown", () => {
  tappedAt = Date.now();
});
addEventListener("input", ({ target }) => {
  const field = /** @type {HTMLInputElement} */ (target);
  if (field.value) typedInto.add(field);
  else typedInto.delete(field);
});

document.addEventListener("htmx:before:request", (event) => {
  if (closest(event, "[data-polls]") && document.hidden) event.preventDefault();
});

// An answer that loads the whole page again.
document.addEventListener("htmx:after:request", (event) => {
  const isAReload = event.detail.ctx.response?.headers.has("HX-Redirect");
  if (closest(event, "[data-polls]") && isAReload && isInUse(document.body)) event.preventDefault();
});

// An answer with parts of it.
document.addEventListener("htmx:before:swap", (event) => {
  if (!closest(event, "[data-polls]")) return;
  const { tasks } = event.detail;
  tasks.splice(0, tasks.length, ...tasks.filter((task) => !isInUse(task.target)));
});
