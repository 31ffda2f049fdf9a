// @ts-check
// Hides the rows that do not have every word typed into a filter.
import { all, closest } from "./dom.js";

const BY_TEXT = 3;

/** @param {string} word */
const plain = (word) =>
  word
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");

/** @type {(row: HTMLElement, words: string[]) => number} The lowest is the best. Only the last is not by name. */
function rankOf({ dataset: { name = "" } }, words) {
  const typed = words.join("");
  const fits = [name === typed, name.startsWith(typed), words.every((word) => name.includes(word)), true];
  return fits.indexOf(true);
}

/**
 * Rows that are found by their name come first, and so do their sections.
 * @param {HTMLElement} box Its `data-filter` says where the rows are.
 */
export function filterRows(box) {
  const typed = box.querySelector("input")?.value ?? "";
  const words = typed.split(/\s/).map(plain);
  for (const row of all(`${box.dataset.filter} [data-row]`)) {
    row.hidden = !words.every((word) => row.dataset.row?.includes(word));
    row.style.order = typed.trim() && row.dataset.name ? `${rankOf(row, words)}` : "";
  }
  for (const section of all(`${box.dataset.filter}.choices > section`)) {
    const ranks = all("[data-row]:not([hidden])", section).map((row) => Number(row.style.order));
    section.style.order = typed.trim() ? `${Math.min(BY_TEXT, ...ranks)}` : "";
  }
}

/** @param {HTMLElement} within Gives nothing if only a description has what was typed. */
export function bestByName(within) {
  const named = all("[data-row]:not([hidden])", within).filter((row) => row.style.order && +row.style.order < BY_TEXT);
  return named.toSorted((a, b) => +a.style.order - +b.style.order)[0];
}

addEventListener("input", (event) => {
  const box = closest(event, "[data-filter]");
  if (box) filterRows(box);
});
addEventListener("keydown", (event) => {
  if (event.key === "Enter" && closest(event, "[data-filter]")) event.preventDefault();
});
