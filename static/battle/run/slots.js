// @ts-check
// What a unit has done this turn. Each order, and the special action, is a slot. It holds the ids of the actions taken,
// with a full stop once it is over; or just `true`, from a plain tick.
import { battle, table } from "../battle.js";
import { keyOf } from "../pieces.js";

export const OVER = ".";

/** @param {Value | undefined} value */
export const isDone = (value) => (typeof value === "string" ? value.endsWith(OVER) : Boolean(value));

/** @param {Value | undefined} value */
export const actionsIn = (value) =>
  typeof value === "string" ? value.split(" ").filter((id) => Object.hasOwn(table.actions, id)) : [];

/** @type {(state: State, piece: Piece, isSpecial?: boolean) => string[]} */
export function slotsOf({ turn }, piece, isSpecial = false) {
  if (isSpecial) return piece.special ? [keyOf(piece, `special @${turn}`)] : [];
  return Array.from({ length: piece.orders }, (_, at) => keyOf(piece, `order ${at} @${turn}`));
}

/** @type {(state: State, piece: Piece, isSpecial?: boolean) => string[]} */
export const takenBy = (state, piece, isSpecial = false) =>
  slotsOf(state, piece, isSpecial).flatMap((slot) => actionsIn(state.values[slot]));

/** @type {(state: State, piece: Piece) => string} */
export function takenWords(state, piece) {
  const [orders, special] = [false, true].map((isSpecial) => {
    return takenBy(state, piece, isSpecial).map((id) => table.actions[id].name);
  });
  const hasSpecial = slotsOf(state, piece, true).some((slot) => state.values[slot]);
  return [orders.join(", "), hasSpecial && (special.join(", ") || battle.rules.play.special)]
    .filter(Boolean)
    .join(" + ");
}
