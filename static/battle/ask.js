// @ts-check
// The one dialog in which the table asks things, and the controls that its scripts make.
import { byId, make } from "../dom.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("ask"));

/** @typedef {Node | string | false | null | undefined} Child */

/** @param {Child[]} children */
export const present = (children) => /** @type {(Node | string)[]} */ (children.filter(Boolean));

/**
 * @param {string} title
 * @param {Child[]} children
 */
export function ask(title, ...children) {
  byId("ask-title").textContent = title;
  byId("ask-body").replaceChildren(...present(children));
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  byId("ask-title").focus();
}

export const close = () => dialog.close();

/**
 * @param {string} label
 * @param {() => void} onclick
 * @param {string} className
 */
export const button = (label, onclick, className = "") => make("button", { type: "button", onclick, className }, label);

/**
 * A wide button with a line beneath its name.
 * @param {string} label
 * @param {string} about
 * @param {() => void} onclick
 */
export const choice = (label, about, onclick) =>
  make("button", { type: "button", className: "option", onclick }, make("b", {}, label), make("small", {}, about));

/** @param {Child[]} children */
export const row = (...children) => make("div", { className: "buttons" }, ...present(children));

/** @param {string} words */
export const small = (words) => words && make("p", { className: "small" }, words);

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(isOn: boolean) => void} change
 */
export function tick(label, checked, change) {
  const box = make("input", { type: "checkbox", checked, onchange: () => change(box.checked) });
  return make("label", {}, box, ` ${label}`);
}

/**
 * A list of the whole numbers in a range. With no `value`, none is chosen at first.
 * @param {string} ariaLabel
 * @param {[number, number]} range
 * @param {number | undefined} value
 * @param {(value: number) => void} change
 */
export function numbers(ariaLabel, [least, most], value, change) {
  const options = Array.from({ length: most - least + 1 }, (_, at) => make("option", {}, `${least + at}`));
  const blank = value === undefined ? [make("option", { value: "", disabled: true }, "–")] : [];
  const list = make("select", { ariaLabel, onchange: () => change(+list.value) }, ...blank, ...options);
  list.value = `${value ?? ""}`;
  return list;
}

/** @param {number} number */
export const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);

/**
 * Keeps the keyboard's place, as the controls are made anew.
 * @param {HTMLElement} box
 * @param {Child[]} children
 */
export function redraw(box, children) {
  const controls = () => [...box.querySelectorAll("button, input, select")];
  const at = controls().indexOf(/** @type {Element} */ (document.activeElement));
  box.replaceChildren(...present(children));
  /** @type {HTMLElement | undefined} */ (controls()[at])?.focus({ preventScroll: true });
}
