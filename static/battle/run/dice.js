// @ts-check
// Chance is a function of the battle's seed and a place in the game, so every phone gets the same, signal or none.
import { log } from "../log.js";

/** @param {string} place Gives a number from 0 up to 1: FNV-1a, stirred as MurmurHash3 ends. */
export function chanceAt(place) {
  let hash = 0x811c9dc5;
  for (const letter of `${log.seed()} ${place}`) hash = Math.imul(hash ^ letter.charCodeAt(0), 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return ((hash ^ (hash >>> 16)) >>> 0) / 2 ** 32;
}

/** @type {(sides: number, place: string) => number} */
export const rolled = (sides, place) => 1 + Math.floor(chanceAt(place) * sides);

/** @param {string} dice Such as D6, 5+2D3 or 3. */
export function diceIn(dice) {
  const match = dice.match(/^(?:([0-9]+)\+)?([0-9]?)D([0-9]+)$/);
  if (!match) return { bonus: Number(dice), count: 0, sides: 0 };
  return { bonus: Number(match[1] ?? 0), count: Number(match[2] || 1), sides: Number(match[3]) };
}
