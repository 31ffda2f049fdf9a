// @ts-check
// The rolls of a game's rules and scenarios: who is due one, making it, and what follows.
import { make } from "../../dom.js";
import { ask, button, choice, close, numbers, present, row, small } from "../ask.js";
import { battle, enemiesOf, nameOf, sideNumbers, table } from "../battle.js";
import { changed, countOf } from "../conditions.js";
import { log } from "../log.js";
import { everyPiece, isOnTheTable, keyOf } from "../pieces.js";
import { figureIn, statOf, statusOf, wounding } from "../status.js";
import { diceIn, rolled } from "./dice.js";
import { isOn } from "./parts.js";
import { laterSteps, remindersIn, stepNow } from "./phases.js";

const MOST_TIES = 20;
const afterActions = new Set(Object.values(table.actions).map((action) => action.roll));

/** @typedef {{id: string, piece?: Piece, key: string, last: string}} Offer `last` is the result so far, in words. */

/** @type {(state: State, id: string, piece?: Piece) => Offer} */
function offerOf(state, id, piece) {
  const { phase, repeats } = table.rolls[id];
  const start = `${piece ? keyOf(piece, "") : ""}roll ${id}${phase ? ` @${state.turn}` : ""}`;
  let count = 0;
  while (repeats && state.values[`${start} ${count}`]) count++;
  const last = state.values[repeats ? `${start} ${count - 1}` : start];
  return { id, piece, key: repeats ? `${start} ${count}` : start, last: `${last || ""}` };
}

/** @type {(state: State, id: string, piece: Piece) => boolean} */
function isFor(state, id, piece) {
  const { by, needs, at_health: most, heals } = table.rolls[id];
  const part = `roll ${id}`;
  const isMeant =
    by === "enemy"
      ? enemiesOf(piece.side).some((side) => battle.sides[side].parts.includes(part))
      : piece.parts.includes(part);
  if (!isMeant || (needs && !countOf(state, piece, needs) && !offerOf(state, id, piece).last)) return false;
  const { left, full, lost } = statusOf(state, piece, piece.trackers[0]);
  if (most === null) return isOnTheTable(state, piece) && !(heals && !lost);
  return full > 0 && left <= most && (most === 0 || left > 0) && !offerOf(state, id, piece).last;
}

/** @type {(state: State, now?: string) => Offer[]} In that phase, or the one in hand. */
export function offers(state, now = stepNow(state)?.id ?? "") {
  if (!isOn(state, "rolls")) return [];
  return Object.entries(table.rolls).flatMap(([id, { by, phase, or_in: others, scenarios }]) => {
    const isAnyTime = !isOn(state, "phases") && !(table.phases[phase]?.once && state.turn > 1);
    const isNow = !phase || isAnyTime || [phase, ...others].includes(now);
    if (!isNow || afterActions.has(id) || (scenarios.length && !scenarios.includes(battle.rules.id))) return [];
    if (by === "table" || by === "sides") return [offerOf(state, id)];
    return everyPiece(state).flatMap((piece) => (isFor(state, id, piece) ? [offerOf(state, id, piece)] : []));
  });
}

/** @param {Offer} offer */
export const titleOf = ({ id, piece }) => `${table.rolls[id].name}${piece ? `: ${piece.name}` : ""}`;

/** @param {Offer} offer */
export const isDue = ({ id, piece, last }) => Boolean(piece) && !last && !table.rolls[id].repeats;

/** @param {State} state A later step in which no unit acts, but something must be resolved. */
export function stepStillToCome(state) {
  const later = isOn(state, "phases") ? laterSteps(state) : [];
  return later.find(({ id, phase }) => {
    const rolls = offers(state, id).filter((offer) => isDue(offer) && table.rolls[offer.id].phase === id);
    return !phase.order && (remindersIn(state, id).length || rolls.length);
  });
}

/** @type {(roll: Roll, place: string) => number[]} */
function facesAt(roll, place) {
  const { count, sides } = diceIn(roll.dice);
  return Array.from({ length: count }, (_, die) => rolled(sides, `${place} ${die}`));
}

/** @type {(roll: Roll, faces: number[], call?: string) => number} */
function totalOf(roll, faces, call = "") {
  const { faces: worths = [], doubles = [] } = roll.calls[call] ?? {};
  if (faces.length === 2 && faces[0] === faces[1] && faces[0] <= doubles.length) return doubles[faces[0] - 1];
  return faces.reduce((sum, face) => sum + (worths[face - 1] ?? face), diceIn(roll.dice).bonus);
}

/** @type {(roll: Roll, key: string) => string} Those who tie for the best roll again. */
function rollOff(roll, key) {
  let left = sideNumbers;
  let words = "";
  for (let round = 0; left.length > 1 && round < MOST_TIES; round++) {
    const totals = left.map((side) => totalOf(roll, facesAt(roll, `${key} ${side} ${round}`)));
    const best = roll.wins === "lowest" ? Math.min(...totals) : Math.max(...totals);
    words = `${round ? "After a tie: " : ""}${left.map((side, at) => `${nameOf(side)} ${totals[at]}`).join(", ")}.`;
    left = left.filter((_, at) => totals[at] === best);
  }
  return `${nameOf(left[0])} wins. ${words}`;
}

/** @type {(state: State, offer: Offer, total: number, result?: Result) => Draft[]} */
function effects(state, { id, piece, key }, total, result) {
  if (!piece) return [];
  const [tracker] = piece.trackers;
  const { left } = statusOf(state, piece, tracker);
  const restored = result?.health ? result.health - left : 0;
  const wounds = (result?.wounds ?? 0) - restored - (table.rolls[id].heals ? total : 0);
  const fills = Object.entries(result?.fills ?? {});
  return [
    ...(wounds ? wounding(state, piece, tracker, wounds, key) : []),
    ...(result ? changed(state, piece, result) : []),
    ...fills.map(([stat, value]) => /** @type {Draft} */ (["set", keyOf(piece, `has ${stat} @${state.turn}`), value])),
  ];
}

/** @type {(offer: Offer, words: string, drafts: Draft[], then: () => void) => void} */
function tell(offer, words, drafts, then) {
  log.add(`${titleOf(offer)}. ${words}`, ["set", offer.key, [...words].slice(0, 120).join("")], ...drafts);
  ask(titleOf(offer), make("p", { className: "rolled", role: "status" }, words), button("OK", then, "primary"));
}

/** @type {(offer: Offer, total: number) => Result | undefined} None where it needs a stat that no card gives. */
function resultOf({ id, piece }, total) {
  const { results, under, less, dice } = table.rolls[id];
  if (!under || !piece) return results.find(({ most }) => total <= most);
  const stat = figureIn(statOf(statusOf(log.state(), piece, piece.trackers[0]), under));
  if (stat === null) return undefined;
  // The lowest face always passes, and the highest never does.
  const passes = total <= Math.max(1, Math.min(stat - less, diceIn(dice).sides - 1));
  return passes ? results[0] : results.slice(1).find(({ most }) => total <= most);
}

/** @type {(offer: Offer, faces: number[], call: string, then: () => void) => void} */
function settle(offer, faces, call, then) {
  const roll = table.rolls[offer.id];
  const total = totalOf(roll, faces, call);
  const result = resultOf(offer, total);
  const rolls = call ? `${call}: rolled ${faces.join(" and ")}. ` : `Rolled ${faces.join(" and ")}. `;
  const dice = faces.length ? rolls : "";
  const words = `${dice}${result?.text.replaceAll("{n}", `${Math.abs(total)}`) ?? ""}`.trim() || `${total}`;
  tell(offer, words, effects(log.state(), offer, total, result), then);
}

/** @type {(id: string, piece?: Piece, then?: () => void) => void} */
export function openRoll(id, piece, then = close) {
  const [offer, roll] = [offerOf(log.state(), id, piece), table.rolls[id]];
  const { count, sides } = diceIn(roll.dice);
  if (roll.by === "sides") return tell(offer, rollOff(roll, offer.key), [], then);
  if (!count) return settle(offer, [], "", then);
  /** @type {number[]} */
  const own = [];
  const calls = make(
    "select",
    { ariaLabel: "Your call" },
    ...Object.keys(roll.calls).map((call) => make("option", {}, call)),
  );
  const typeIn = (/** @type {number} */ die) => (/** @type {number} */ face) => {
    own[die] = face;
    if (own.filter(Boolean).length === count) settle(offer, own, calls.value, then);
  };
  const lists = Array.from({ length: count }, (_, die) =>
    numbers(`Die ${die + 1}`, [1, sides], undefined, typeIn(die)),
  );
  ask(
    titleOf(offer),
    small(roll.text),
    calls.length > 0 && calls,
    button(`Roll ${roll.dice} for us`, () => settle(offer, facesAt(roll, offer.key), calls.value, then), "primary"),
    row("Or enter your own dice:", ...lists),
  );
}

/** @type {(state: State) => HTMLElement | false} */
export function rollsCard(state) {
  const controls = offers(state).map((offer) => {
    const { text, repeats } = table.rolls[offer.id];
    const whose = offer.piece ? ` (${nameOf(offer.piece.side)})` : "";
    if (offer.last && !repeats)
      return make("p", { className: "note" }, make("b", {}, `${titleOf(offer)}. `), offer.last);
    return choice(titleOf(offer) + whose, offer.last ? `Last time: ${offer.last}` : text, () =>
      openRoll(offer.id, offer.piece),
    );
  });
  return (
    controls.length > 0 && make("section", { className: "card stack" }, make("h3", {}, "Rolls"), ...present(controls))
  );
}
