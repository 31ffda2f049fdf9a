// @ts-check
// The parts of the table that a game has, each of which the players can switch off.
import { battle, table } from "../battle.js";

/** @param {object} things */
const has = (things) => Object.keys(things).length > 0;

const PARTS = {
  phases: has(table.phases) && "Lead us through the phases",
  bag: Object.values(table.phases).some((phase) => phase.order === "bag") && "Draw from the bag for us",
  actions: has(table.actions) && "Ask what each unit does",
  rolls: has(table.rolls) && "Offer the rolls of the scenario and the rules",
  notes: has(table.notes) && "Keep our secret notes",
  attacks: battle.sides.some((side) => side.hasList) && "Work out attacks",
};

/** The label of each one that this game has. */
export const parts = new Map(Object.entries(PARTS).flatMap(([part, label]) => (label ? [[part, label]] : [])));

/** @type {(state: State, part: string) => boolean} */
export const isOn = (state, part) => parts.has(part) && !state.values[`off ${part}`];
