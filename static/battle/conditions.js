// @ts-check
// What players mark on a unit, and how long it lasts.
import { conditions } from "./battle.js";
import { keyOf } from "./pieces.js";

const MOST = 99;

/**
 * Where it may be marked; a new mark goes to the first. One that lasts some turns has the turn in its key.
 * @param {State} state
 * @param {Piece} piece
 * @param {string} id
 */
function keysOf({ turn }, piece, id) {
  const key = keyOf(piece, `is ${id}`);
  if (conditions[id].each_turn) return [`${key} @${turn}`];
  return [...Array.from({ length: conditions[id].turns }, (_, ago) => `${key} @${turn - ago}`), key];
}

/** @type {(state: State, piece: Piece, id: string) => number} */
export function countOf(state, piece, id) {
  if (!Object.hasOwn(conditions, id)) return 0;
  return Math.max(...keysOf(state, piece, id).map((key) => Number(state.values[key]) || 0));
}

/** @type {(state: State, piece: Piece) => [string, number][]} */
export const conditionsOf = (state, piece) =>
  Object.keys(conditions).flatMap((id) => (countOf(state, piece, id) > 0 ? [[id, countOf(state, piece, id)]] : []));

/** @type {(state: State, piece: Piece, id: string, count: number) => Draft[]} */
export function setTo(state, piece, id, count) {
  if (!Object.hasOwn(conditions, id)) return []; // House rules may have taken it away.
  const { group, stacks, brings } = conditions[id];
  const rivals = count > 0 && group ? Object.keys(conditions).filter((one) => conditions[one].group === group) : [];
  const [key] = keysOf(state, piece, id);
  const cleared = [id, ...rivals].flatMap((one) => keysOf(state, piece, one));
  const others = [...new Set(cleared)].filter((other) => other !== key && state.values[other]);
  return [
    ["set", key, Math.max(0, Math.min(count, stacks ? MOST : 1))],
    ...others.map((other) => /** @type {Draft} */ (["set", other, 0])),
    ...(count > 0 ? brings : []).map((other) => /** @type {Draft} */ (["set", keysOf(state, piece, other)[0], 1])),
  ];
}

/** @type {(state: State, piece: Piece, changes: Changes) => Draft[]} */
export function changed(state, piece, { gives, removes }) {
  const lost = removes.filter((id) => countOf(state, piece, id));
  return [
    ...lost.flatMap((id) => setTo(state, piece, id, countOf(state, piece, id) - 1)),
    ...gives.flatMap((id) => setTo(state, piece, id, countOf(state, piece, id) + 1)),
  ];
}

/** @type {(state: State, piece: Piece, ...moments: string[]) => Draft[]} */
export const endingAt = (state, piece, ...moments) =>
  conditionsOf(state, piece).flatMap(([id]) =>
    moments.includes(conditions[id].until) ? setTo(state, piece, id, 0) : [],
  );
