// @ts-check
// The steps of a turn, who may act in each, and whose go it is.
import { battle, conditions, nameOf, sideNumbers, table } from "../battle.js";
import { conditionsOf, countOf } from "../conditions.js";
import { log } from "../log.js";
import { everyPiece, isInReserve, isOnTheTable, piecesOf } from "../pieces.js";
import { drawsOf } from "./draws.js";
import { isOn } from "./parts.js";
import { actionsIn, isDone, slotsOf, takenBy } from "./slots.js";

/** @type {(state: State, piece: Piece, id: string) => boolean} */
export function belongsIn(state, piece, id) {
  const { also, unless, special, from_turn: from } = table.phases[id];
  const isFor = (piece.parts.includes(`phase ${id}`) && state.turn >= from) || countOf(state, piece, also) > 0;
  const hasSlots = slotsOf(state, piece, special).length > 0;
  return isFor && hasSlots && !countOf(state, piece, unless) && isOnTheTable(state, piece);
}

/** @type {(state: State, piece: Piece, id: string) => string} Nothing, if it may. */
export function whyNot(state, piece, id) {
  const side = battle.sides[piece.side];
  const idle = conditionsOf(state, piece).find(([condition]) => conditions[condition].idle);
  const barring = takenBy(state, piece).find((action) => table.actions[action].bars.includes(id));
  const specials = piecesOf(state, piece.side).filter((one) => state.values[slotsOf(state, one, true)[0]]);
  if (isInReserve(state, piece)) return "It is in reserve.";
  if (idle) return `${conditions[idle[0]].name}: ${conditions[idle[0]].text}`;
  if (barring && !side.parts.includes(`unbarred ${id}`)) return `It took ${table.actions[barring].name} this turn.`;
  const hasNoneLeft = table.phases[id].special && side.specials > 0 && specials.length >= side.specials;
  return hasNoneLeft && !specials.some((one) => one.id === piece.id)
    ? `Its side has reached the limit of ${side.specials}.`
    : "";
}

/** @type {(state: State, side: number, id: string) => Piece[]} Those that have yet to act in a phase. */
export const waiting = (state, side, id) =>
  piecesOf(state, side).filter((piece) => {
    const isOpen = slotsOf(state, piece, table.phases[id].special).some((slot) => !isDone(state.values[slot]));
    return isOpen && belongsIn(state, piece, id) && !whyNot(state, piece, id);
  });

/** @type {(state: State, id: string) => string} */
export const firstKey = (state, id) => `first ${id}${table.phases[id].first === "turn" ? ` @${state.turn}` : ""}`;

/** @param {State} state The sides, as their first dice came. With no bag, as their first orders were marked. */
function asDrawn(state) {
  const ordered = Object.keys(state.values).filter(
    (key) => / order [0-9]+ @/.test(key) && key.endsWith(`@${state.turn}`),
  );
  return [...new Set([...drawsOf(state).map((draw) => draw.side), ...ordered.map((key) => Number(key[0]))])];
}

/** @type {(state: State, id: string) => number[] | null} Null until it is known who begins. */
export function orderIn(state, id) {
  const { first } = table.phases[id];
  if (first === "last-drawn") {
    const drawn = asDrawn(state);
    return drawn.length ? [...sideNumbers.filter((side) => !drawn.includes(side)), ...drawn.reverse()] : null;
  }
  const begins = first ? state.values[firstKey(state, id)] : 0;
  return typeof begins === "number" ? sideNumbers.map((at) => (begins + at) % sideNumbers.length) : null;
}

/** @type {(state: State, id: string) => number[]} A side with no list may have such units. */
export const sidesIn = (state, id) =>
  sideNumbers.filter((at) => !battle.sides[at].hasList || piecesOf(state, at).some((one) => belongsIn(state, one, id)));

/** @type {(state: State) => Step[]} */
export function stepsOf(state) {
  return Object.entries(table.phases).flatMap(([id, phase]) => {
    if ((phase.once && state.turn > 1) || (phase.order && !sidesIn(state, id).length)) return [];
    /** @type {Step} */
    const step = { key: id, id, phase, name: phase.name, side: null };
    const order = phase.order === "sides" && orderIn(state, id);
    return order
      ? order.map((side, at) => ({ ...step, key: at ? `${id} ${at}` : id, name: nameOf(side), side }))
      : [step];
  });
}

/** @type {(state: State) => Step | undefined} With the phases switched off, it is the first in which units act. */
export function stepNow(state) {
  const steps = stepsOf(state);
  if (!isOn(state, "phases")) return steps.find((step) => step.phase.order);
  const key = `${state.values[`step @${state.turn}`]}`;
  // One that has dropped out, as its last unit fell, gives way to the one before it.
  const ids = Object.keys(table.phases);
  const before = steps.findLast((step) => ids.indexOf(step.id) <= ids.indexOf(key.split(" ")[0]));
  return steps.find((step) => step.key === key) ?? before ?? steps[0];
}

/** @type {(state: State, step: Step) => Draft} A step is named, so two phones that tap it mean the same one. */
export const stepMark = (state, step) => ["set", `step @${state.turn}`, step.key];

/** @param {Step} step */
export function goTo(step) {
  log.add(step.side === null ? step.name : `${step.phase.name}: ${step.name}`, stepMark(log.state(), step));
}

/** @type {(state: State) => Step[]} */
export function laterSteps(state) {
  const steps = stepsOf(state);
  return steps.slice(steps.findIndex((step) => step.key === stepNow(state)?.key) + 1);
}

/** @type {(state: State, id: string) => {piece: Piece, condition: Condition}[]} */
export const remindersIn = (state, id) =>
  everyPiece(state)
    .filter((piece) => isOnTheTable(state, piece))
    .flatMap((piece) => conditionsOf(state, piece).map(([name]) => ({ piece, condition: conditions[name] })))
    .filter(({ condition }) => condition.phase === id);

/** @type {(state: State, step: Step) => number | undefined} Where sides alternate, the one after the last that acted. */
export function whoseGo(state, step) {
  if (step.side !== null) return step.side;
  const order = orderIn(state, step.id) ?? sideNumbers;
  const slots = new Set(everyPiece(state).flatMap((piece) => slotsOf(state, piece, step.phase.special)));
  const isOfThisPhase = (/** @type {string} */ key) =>
    piecesOf(state, Number(key[0])).some((piece) => {
      return (
        key.startsWith(`${piece.side} ${piece.id} `) &&
        (belongsIn(state, piece, step.id) || !isOnTheTable(state, piece))
      );
    });
  const last = Object.keys(state.values).findLast((key) => slots.has(key) && state.values[key] && isOfThisPhase(key));
  const passesOn =
    last && isDone(state.values[last]) && !actionsIn(state.values[last]).some((id) => table.actions[id].links);
  const start = last ? order.indexOf(Number(last[0])) + Number(passesOn) : 0;
  const inTurn = order.map((_, at) => order[(start + at) % order.length]);
  return inTurn.find((side) => waiting(state, side, step.id).length);
}
