// @ts-check
// Hides the rows that do not have every word typed into a filter.
import { all, closest } from "./dom.js";

/** @param {string} word */
const plain = (word) =>
  word
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");

/** @param {HTMLElement} box Its `data-filter` says where the rows are. */
export function filterRows(box) {
  const typed = box.querySelector("input")?.value ?? "";
  const words = typed.split(/\s/).map(plain);
  for (const row of all(`${box.dataset.filter} [data-row]`)) {
    row.hidden = !words.every((word) => row.dataset.row?.includes(word));
  }
}

addEventListener("input", (event) => {
  const box = closest(event, "[data-filter]");
  if (box) filterRows(box);
});
addEventListener("keydown", (event) => {
  if (event.key === "Enter" && closest(event, "[data-filter]")) event.preventDefault();
});
