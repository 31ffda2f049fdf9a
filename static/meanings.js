// @ts-check
// A tap on a stat, a currency or a sign says what it means, from the page's own key. The tip takes no tap away.
import { all, byId, closest, make } from "./dom.js";

const LONGEST_LABEL = 60; // A longer text is a sentence, and a tap on it means nothing.
const tip = byId("tip");

/** @param {Element} element The text that is its own, and not its children's. */
const ownText = (element) => [...element.childNodes].map((node) => (node instanceof Text ? node.data : " ")).join("");

/** @param {Event} event */
function statAt(event) {
  const cell = closest(event, ".weapons :is(td, [scope=col])");
  if (cell instanceof HTMLTableCellElement) return cell.closest("table")?.rows[0].cells[cell.cellIndex]?.textContent;
  return closest(event, ".stats > span")?.querySelector("small")?.textContent;
}

/** @param {Event} event Gives each sign that was tapped. */
function signsAt(event) {
  if (!(event.target instanceof Element) || closest(event, "a, button, label, #key")) return [];
  const figure = closest(event, ".name small, .cost, .spent p:first-child, .stats > span, td");
  const text = figure?.textContent ?? ownText(event.target);
  if (text.trim().length > LONGEST_LABEL) return [];
  // A word is a sign only if it stands alone or after a number. In a name, such as Power Saber, it is not.
  const units = [...text.matchAll(/\d\s+(\p{L}+)/gu)].map(([, word]) => word);
  const words = statAt(event) ? [statAt(event)] : [text.trim(), ...units];
  return [...words, ...["†", "‡", "[2]"].filter((sign) => text.replace(/\[\d+\]/g, "[2]").includes(sign))];
}

addEventListener("click", (event) => {
  const signs = signsAt(event);
  const found = all("#key [data-sign]").filter((meaning) => signs.includes(meaning.dataset.sign));
  const cause = closest(event, ".stats > span, td")?.querySelector("mark")?.title;
  const copies = found.map((meaning) =>
    make("p", {}, make("b", {}, ...textsOf(meaning, "dt")), " ", ...textsOf(meaning, "dd")),
  );
  tip.replaceChildren(...copies, ...(cause && found.length ? [make("p", {}, `${cause}.`)] : []));
  // A row that is closed opens as usual, and one that is open stays so.
  if (found.length && closest(event, "details[open] > summary .stats")) event.preventDefault();
});
addEventListener("keydown", () => tip.replaceChildren());

/** @type {(meaning: HTMLElement, tag: string) => string[]} */
const textsOf = (meaning, tag) => all(tag, meaning).map((part) => part.textContent ?? "");
