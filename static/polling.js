// @ts-check
// htmx asks for news from each `data-polls`. This holds it back from whatever the player is in the middle of.
import { closest } from "./dom.js";

const AFTER_A_TAP = 1500;
let tappedAt = 0;

addEventListener("pointerdown", () => {
  tappedAt = Date.now();
});

// A morph passes over it. It needs an id, so that it is not taken for another table's or another round's.
addEventListener("input", (event) => closest(event, "[data-typed-together], form")?.setAttribute("data-in-use", ""));

document.addEventListener("htmx:before:request", (event) => {
  if (closest(event, "[data-polls]") && document.hidden) event.preventDefault();
});

document.addEventListener("htmx:after:request", (event) => {
  if (!closest(event, "[data-polls]")) return;
  const loadsThePage = event.detail.ctx.response?.headers.has("HX-Redirect");
  const wouldWipeTyping = loadsThePage && document.querySelector("[data-in-use]");
  if (wouldWipeTyping || Date.now() - tappedAt < AFTER_A_TAP) event.preventDefault();
});
