// @ts-check
// The organiser's pages: checking in, and scores that are typed but not saved.
import { closest } from "../dom.js";

const DOUBLE_TAP = 700;
/** @type {Map<string, number>} By the id of a button. */
const tappedAt = new Map();

// Typed scores go along with any button of the page, so that none is lost.
document.addEventListener("formdata", (event) => {
  if (closest(event, "#results")) return;
  for (const input of document.querySelectorAll("input")) {
    if (input.closest("#results .result")) event.formData.append(input.name, input.value);
  }
});

// The button becomes its opposite, which a second tap would press.
document.addEventListener("htmx:before:request", (event) => {
  const button = closest(event, ".check-in");
  if (!button) return;
  if (Date.now() - (tappedAt.get(button.id) ?? 0) < DOUBLE_TAP) event.preventDefault();
  else tappedAt.set(button.id, Date.now());
});

// If Muster refuses, the form itself gets the page that says why.
document.addEventListener("htmx:response:error", (event) => {
  const button = closest(event, ".check-in");
  if (button instanceof HTMLButtonElement) button.form?.requestSubmit(button);
});
