// @ts-check
// What each side has on the table: its list, what has arrived since, and what was typed in.
import { battle, conditions, sideNumbers } from "./battle.js";
import { score } from "./log.js";

/** @type {WeakMap<State, Piece[][]>} */
const known = new WeakMap();

/**
 * The id that each part of a copied piece has in the copy.
 * @param {Piece} model
 * @param {string} id
 */
export const idsOfCopy = (model, id) => new Map(model.trackers.map((tracker, at) => [tracker.id, `${id}-${at}`]));

/**
 * @param {number} side
 * @param {string} like A piece's id, or such as `arrival-1`.
 */
export function original(side, like) {
  const { pieces, arrivals } = battle.sides[side];
  return pieces.find((piece) => piece.id === like) ?? arrivals[Number(like.replace("arrival-", "")) - 1];
}

/**
 * @param {State} state
 * @param {number} side
 * @returns {Piece[]}
 */
function arrivals(state, side) {
  return Object.entries(state.values).flatMap(([added, like]) => {
    const [whose, id, kind] = added.split(" ");
    const model = whose === `${side}` && kind === "arrives" && like && typeof like === "string" && original(side, like);
    if (!model) return [];
    const ids = idsOfCopy(model, id);
    const trackers = model.trackers.map((tracker) => {
      const own = ids.get(tracker.id) ?? "";
      const uses = tracker.uses.map((use) => ({ ...use, key: use.key.replace(tracker.id, own) }));
      return { ...tracker, id: own, uses };
    });
    return [{ ...model, id, worth: 0, costs: [], joins: "", trackers, added, like: `${like}` }];
  });
}

/**
 * @param {State} state
 * @param {number} side
 * @returns {Piece[]}
 */
export function piecesOf(state, side) {
  if (!known.has(state)) {
    const gather = (/** @type {number} */ at) => [
      ...battle.sides[at].pieces,
      ...arrivals(state, at),
      ...score.typedPieces(state, at),
    ];
    known.set(
      state,
      sideNumbers.map((at) => gather(at).map((piece) => ({ ...piece, side: at }))),
    );
  }
  return known.get(state)?.[side] ?? [];
}

/** @param {State} state */
export const everyPiece = (state) => sideNumbers.flatMap((side) => piecesOf(state, side));

/**
 * @param {Piece} piece
 * @param {string} rest
 */
export const keyOf = (piece, rest) => `${piece.side} ${piece.id} ${rest}`;

/** @type {(state: State, piece: Piece) => boolean} A condition may keep a model there with no health. */
export const stays = (state, piece) =>
  Object.keys(conditions).some((id) => conditions[id].stays && state.values[keyOf(piece, `is ${id}`)]);

/** @type {(state: State, piece: Piece) => boolean} */
export function isOnTheTable(state, piece) {
  const { lost, size, isClosed } = score.standing(state, piece.side, piece);
  return !isClosed && (piece.recycles || lost < size || stays(state, piece));
}

/** @type {(state: State, piece: Piece) => boolean} */
export const isInReserve = (state, piece) => state.values[keyOf(piece, "area")] === "reserve";
