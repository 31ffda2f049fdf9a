// Quick entry of a stat card: Enter and a keypad go from cell to cell, and abilities complete as they are typed.
const MOST_SUGGESTED = 6;
const keypad = document.getElementById("keypad");
const form = keypad.closest("form");
const inputs = () => [...form.querySelectorAll("input:not([type=hidden], [type=checkbox], [type=file], :disabled)")].filter((one) => one.offsetParent && !one.closest("details:not([open])"));
const plain = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
const changed = (field) => field.dispatchEvent(new Event("input", { bubbles: true }));

/** An attack with no name ends the attacks, so its cells are passed over. */
function next(field) {
  const attack = field.closest(".attack");
  const isUnused = attack && ![...attack.elements].some((one) => one.value);
  const later = inputs().slice(inputs().indexOf(field) + 1);
  (isUnused ? form.querySelector("button[type=submit]") : later[0] ?? form.querySelector("button[type=submit]")).focus();
  document.activeElement.select?.();
  if (document.activeElement.dataset.completes) document.activeElement.selectionStart = document.activeElement.value.length;
}

/** One empty attack is shown, and the next once that has a name. */
function showAttacks() {
  const attacks = [...form.querySelectorAll(".attack")];
  const lastUsed = attacks.findLastIndex((attack) => [...attack.elements].some((field) => field.value));
  attacks.forEach((attack, at) => (attack.hidden = at > lastUsed + 1));
}

const suggestions = Object.assign(document.createElement("div"), { className: "suggestions" });
const typedPart = (field) => field.value.slice(0, field.selectionStart).match(/[^,;]*$/)[0];

function complete(field, name) {
  const end = field.selectionStart;
  const before = field.value.slice(0, end - typedPart(field).length);
  const isOpen = name.endsWith("(");
  const start = before + (before ? " " : "") + name;
  field.value = start + (isOpen ? ")" : "") + (field.value.slice(end) || ", ");
  field.focus();
  const caret = isOpen || end < before.length ? start.length : field.value.length;
  field.setSelectionRange(caret, caret);
  changed(field);
}

function suggest(field) {
  const typed = typedPart(field);
  const names = [...document.getElementById(field.dataset.completes).options].map((option) => option.value);
  const rank = (name) => (plain(name) === plain(typed) ? 0 : plain(name).startsWith(plain(typed)) ? 1 : 2);
  const fitting = plain(typed) && !typed.includes("(") ? names.filter((name) => plain(name).includes(plain(typed))) : [];
  const button = (name) => Object.assign(document.createElement("button"), { type: "button", tabIndex: -1, textContent: name.replace(/\($/, "(…)"), onclick: () => complete(field, name) });
  suggestions.replaceChildren(...fitting.sort((a, b) => rank(a) - rank(b)).slice(0, MOST_SUGGESTED).map(button));
  field.after(suggestions);
}

function placeKeypad() {
  const field = document.activeElement;
  keypad.hidden = !field.matches("[data-figure]");
  keypad.style.bottom = `${Math.max(0, innerHeight - visualViewport.height - visualViewport.offsetTop)}px`;
}

for (const field of form.querySelectorAll("input")) field.enterKeyHint = "next";
for (const field of form.querySelectorAll("[data-figure]")) field.inputMode = "numeric";
form.addEventListener("input", ({ target }) => {
  showAttacks();
  if (target.dataset.completes) suggest(target);
});
form.addEventListener("keydown", (event) => {
  const field = event.target;
  if (event.key !== "Enter" || !inputs().includes(field) || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const isInBrackets = field.dataset.completes && field.value[field.selectionStart] === ")";
  if (isInBrackets) field.setSelectionRange(field.value.length, field.value.length);
  else if (field.nextElementSibling === suggestions && suggestions.firstChild) suggestions.firstChild.click();
  else next(field);
});
form.addEventListener("focusin", ({ target }) => suggestions.contains(target) || target.nextElementSibling === suggestions || suggestions.remove());
// A tap on one of these must leave the keyboard open.
for (const helper of [keypad, suggestions]) helper.addEventListener("mousedown", (event) => event.preventDefault());
keypad.addEventListener("click", ({ target }) => {
  const field = document.activeElement;
  if (!target.matches("button") || !field.matches("[data-figure]")) return;
  if (!target.dataset.key) return next(field);
  field.setRangeText(target.dataset.key, field.selectionStart, field.selectionEnd, "end");
  changed(field);
});
for (const name of ["focusin", "focusout"]) addEventListener(name, () => setTimeout(placeKeypad));
for (const name of ["resize", "scroll"]) visualViewport.addEventListener(name, placeKeypad);
showAttacks();
