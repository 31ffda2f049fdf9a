// @ts-check
// The rules and the sides, as builder/battles/table.py put them into the page.
import { byId } from "../dom.js";

/** @type {Battle} */
export const battle = JSON.parse(byId("play").dataset.battle ?? "");
export const { table, conditions, scenario } = battle.rules;
export const sideNumbers = battle.sides.map((_, at) => at);

/** @param {number} side */
export const nameOf = (side) => battle.sides[side].shortName;

/** @param {number} side */
export const enemiesOf = (side) => sideNumbers.filter((other) => battle.sides[other].team !== battle.sides[side].team);
