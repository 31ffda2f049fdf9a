// @ts-check
// How the figures of an attack are shown.
import { make } from "../../dom.js";
import { signed } from "../ask.js";

/** @typedef {import("./reckon.js").Reckoning} Reckoning */

/**
 * @typedef {object} Fight What a way of rolling is given.
 * @property {{status: Status, strike: Strike, count: number}[]} parts
 * @property {Status[]} targets The target's living models; none if it is not listed.
 * @property {(...args: [Status, Strike, Status | undefined, {isFirst?: boolean}?]) => Reckoning} reckon
 * @property {Map<string, number>} typed The dice and choices that the players have given so far.
 * @property {(status: Status, wounds: number) => void} deal Fills in the damage.
 * @property {boolean} isHit Where the dice have shown it.
 * @property {string} place Names this attack on every phone.
 * @property {() => void} again Draws it all anew.
 */

/** @type {(reckoning: Reckoning, ...figures: string[]) => string} */
export const working = (reckoning, ...figures) =>
  figures
    .flatMap((figure) => reckoning.terms(figure))
    .map(({ label, amount }) => `${label} ${signed(amount)}`)
    .join(", ");

/** @type {(needed: string, how?: string) => HTMLElement} */
export const need = (needed, how = "") =>
  make("p", { className: "need" }, make("b", {}, needed), make("small", {}, how));

/** @param {string[]} unknown */
export const noFigure = (unknown) =>
  make(
    "p",
    { className: "note warning" },
    `Muster cannot calculate this. These values are missing: ${[...new Set(unknown)].join(", ")}.`,
  );
