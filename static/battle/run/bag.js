// @ts-check
// The bag: what is in it, what comes out next, and the powers that change that. It gives marks, and draws nothing.
import { battle, sideNumbers, table } from "../battle.js";
import { after } from "../marks.js";
import { isOnTheTable, piecesOf } from "../pieces.js";
import { chanceAt } from "./dice.js";
import { drawKey, drawsOf } from "./draws.js";
import { slotsOf } from "./slots.js";

const BLIND = "drawn";
const CHOSEN = "chosen";
const teams = [...new Set(battle.sides.map((side) => side.team))];
const bagCount = table.bag.bags[sideNumbers.length] ?? 1;
const hasTeamBags = bagCount > 1 && teams.length < sideNumbers.length;
export const FIRST_BAG = "first bag";

/** @typedef {{id: string, side: number, power: Power, key: string}} Held A power of one side. */

/** @param {number} side Without teams, players who face each other share one. */
export const bagOf = (side) => (hasTeamBags ? teams.indexOf(battle.sides[side].team) : side % bagCount);
export const bags = [...new Set(sideNumbers.map(bagOf))];

/** @type {(state: State, piece: Piece) => number} */
const ordersTaken = (state, piece) => slotsOf(state, piece).filter((slot) => state.values[slot]).length;

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/**
 * An order that no draw gave, such as going Down under fire, takes its die from the bag. So does a death.
 * @param {State} state
 * @param {number} side
 */
export function diceOf(state, side) {
  const pieces = piecesOf(state, side);
  const taken = sum(pieces.map((piece) => ordersTaken(state, piece)));
  const listed = sum(pieces.map((piece) => (isOnTheTable(state, piece) ? piece.orders : ordersTaken(state, piece))));
  const typed = Number(state.values[`${side} dice`] ?? 0) - (state.sums[`${side} pulled @${state.turn}`] ?? 0);
  const total = battle.sides[side].hasList ? listed : typed;
  const drawn = drawsOf(state).findLast((draw) => draw.side === side)?.out ?? 0;
  const out = Math.max(drawn, taken);
  return { out, left: Math.max(0, total - out), inHand: Math.max(0, Math.min(drawn, listed) - taken) };
}

/** @type {(state: State) => Held[]} */
function everyPower(state) {
  return Object.entries(table.bag.powers).flatMap(([id, power]) => {
    const when = power.per === "turn" ? ` @${state.turn}` : "";
    return sideNumbers.map((side) => ({ id: `${id}/${side}`, side, power, key: `${side} power ${id}${when}` }));
  });
}

/** @param {State} state Those that are not used up, and whose unit lives. */
export const powersAtHand = (state) =>
  everyPower(state).filter(({ id, side, key }) => {
    const isFor = (/** @type {Piece} */ piece) => piece.parts.includes(`power ${id.split("/")[0]}`);
    return !state.values[key] && piecesOf(state, side).some((piece) => isFor(piece) && isOnTheTable(state, piece));
  });

/** @param {State} state What is in the bag, by side, and the dice that powers hold outside it. */
export function contents(state) {
  const inBag = sideNumbers.map((side) => diceOf(state, side).left);
  const holding = everyPower(state).filter(({ key }) => typeof state.values[key] === "string");
  const held = holding.map((one) => {
    const order = state.values[`${one.key} in order`];
    const dice = `${order ?? state.values[one.key]}`.split(" ").map(Number);
    for (const draw of drawsOf(state).filter(({ how }) => how === one.id)) dice.splice(dice.indexOf(draw.side), 1);
    const living = dice.filter((side) => inBag[side] > 0 && inBag[side]--);
    return { ...one, dice: living, isInOrder: Boolean(order) || new Set(living).size < 2 };
  });
  return { inBag, held: held.filter(({ dice }) => dice.length) };
}

/** @type {(state: State, inBag: number[]) => number[]} The sides of the bag whose turn it is. */
function sidesToDrawFrom(state, inBag) {
  const last = drawsOf(state).at(-1);
  const start = last ? bagOf(last.side) + 1 : Number(state.values[FIRST_BAG] ?? 0);
  const inTurn = bags.map((_, at) => sideNumbers.filter((side) => bagOf(side) === (start + at) % bags.length));
  return inTurn.find((sides) => sides.some((side) => inBag[side] > 0)) ?? [];
}

/**
 * Each die has a lot of its own and the lowest comes out, so a phone that has missed a death seldom draws otherwise.
 * @type {(state: State, count: number, place: string) => number[]}
 */
function blind(state, count, place) {
  const { inBag } = contents(state);
  const lots = sidesToDrawFrom(state, inBag).flatMap((side) => {
    return Array.from({ length: inBag[side] }, (_, die) => ({ side, lot: chanceAt(`${place} ${side} ${die}`) }));
  });
  return lots
    .sort((a, b) => a.lot - b.lot)
    .slice(0, count)
    .map(({ side }) => side);
}

/** @type {(state: State, side: number, how: string) => Draft} */
const drawing = (state, side, how) => [
  "set",
  drawKey(state, drawsOf(state).length),
  `${side} ${diceOf(state, side).out + 1} ${how}`,
];

/** @type {(state: State, held: Held) => Draft} */
const holding = (state, { key, power }) => ["set", key, blind(state, power.dice, key).join(" ") || true];

/** @type {(state: State, steps: ((state: State) => Draft)[]) => Draft[]} Dice are set aside before any other leaves. */
function inSequence(state, steps) {
  const aside = drawsOf(state).length ? [] : powersAtHand(state).filter(({ power }) => power.does === "set-aside");
  /** @type {Draft[]} */
  const drafts = [];
  for (const step of [...aside.map((one) => (/** @type {State} */ now) => holding(now, one)), ...steps]) {
    drafts.push(step(after(state, drafts)));
  }
  return drafts;
}

/** @param {State} state The side that has had too many in a row, if another could have the next. */
function sideOnAStreak(state) {
  const draws = drawsOf(state);
  const since = draws.slice(draws.findLastIndex((draw) => draw.how === CHOSEN) + 1).slice(-table.bag.streak);
  const isStreak = since.length === table.bag.streak && since.every((draw) => draw.side === since[0].side);
  const hasRivals = contents(state).inBag.filter(Boolean).length > 1;
  return table.bag.streak && isStreak && hasRivals ? since[0].side : null;
}

/** @param {State} state What must happen next: `order`, `held`, `choose`, `blind` or `empty`. */
export function next(state) {
  const { inBag, held } = contents(state);
  const isEmpty = !inBag.some(Boolean);
  const due = held.find(({ power }) => power.does === "arrange") ?? (isEmpty ? held[0] : undefined);
  if (due) return { kind: due.isInOrder ? "held" : "order", held: due, streak: null };
  const streak = sideOnAStreak(state);
  return { kind: isEmpty ? "empty" : streak === null ? "blind" : "choose", held: undefined, streak };
}

/** @param {State} state */
export function draw(state) {
  const aside = inSequence(state, []);
  const now = after(state, aside);
  const { kind, held } = next(now);
  if (kind === "held" && held) return [...aside, drawing(now, held.dice[0], held.id)];
  if (kind !== "blind") return aside;
  return [...aside, drawing(now, blind(now, 1, drawKey(now, drawsOf(now).length))[0], BLIND)];
}

/** @type {(state: State, side: number) => Draft[]} */
export const choose = (state, side) => [drawing(state, side, CHOSEN)];

/** @type {(state: State, held: Held) => boolean} */
export function canUse(state, { side, power }) {
  const { kind } = next(state);
  const last = drawsOf(state).at(-1);
  if (power.does === "take") return contents(state).inBag[side] > 0;
  if (power.does === "arrange") return kind === "blind";
  const isFresh = last && (diceOf(state, last.side).inHand > 0 || !battle.sides[last.side].hasList);
  return power.does === "redraw" && last?.how === BLIND && Boolean(isFresh);
}

/** @type {(state: State, held: Held) => Draft[]} */
export function use(state, held) {
  const { side, power, key } = held;
  if (power.does === "arrange") return inSequence(state, [(now) => holding(now, held)]);
  /** @type {Draft} */
  const used = ["set", key, true];
  if (power.does === "take") {
    const count = Math.min(power.dice, contents(after(state, inSequence(state, []))).inBag[side]);
    const steps = Array.from({ length: count }, () => (/** @type {State} */ now) => drawing(now, side, "taken"));
    return [...inSequence(state, steps), used];
  }
  const before = after(state, [["set", drawKey(state, drawsOf(state).length - 1), ""]]);
  return [drawing(before, blind(before, 1, key)[0], BLIND), used];
}
