// @ts-check
// How a model stands now: its health, what has happened to it, and its stats with all of that.
import { conditions } from "./battle.js";
import { changed, conditionsOf } from "./conditions.js";
import { score } from "./log.js";
import { keyOf, piecesOf, stays } from "./pieces.js";

// As in rosters/engine/stats.py.
const LEADING = /^([+-]?)([0-9]+(?:\.5)?)(?![0-9xD])/;
const BONUS = /[+-][0-9]+$/;

/** @type {(state: State, piece: Piece, tracker: Tracker) => {full: number, lost: number, isAlive: boolean}} */
function healthOf(state, piece, tracker) {
  const { full, lost, modelsLost } = score.health(state, piece.side, tracker, piece.recycles);
  return { full, lost, isAlive: stays(state, piece) || (tracker.models ? piece.recycles || lost < full : !modelsLost) };
}

/** @type {(state: State, side: number, ids: string[]) => boolean} */
function haveFallen(state, side, ids) {
  const isAmong = (/** @type {Piece} */ piece) =>
    piece.trackers.some((tracker) => ids.includes(tracker.id) && healthOf(state, piece, tracker).isAlive);
  return ids.length > 0 && !piecesOf(state, side).some(isAmong);
}

/** @type {(state: State, piece: Piece, tracker: Tracker) => Status} */
export function statusOf(state, piece, tracker) {
  const { full, lost, isAlive } = healthOf(state, piece, tracker);
  const worst = state.worst[`${piece.side} ${tracker.id} lost`] ?? 0;
  const isOn = (/** @type {ModelState} */ { name, health, lasting, fallen, turns }) =>
    (health !== null && full > 0 && full - (lasting ? worst : lost) <= health) ||
    state.values[`${piece.side} ${tracker.id} ${name} lasts`] ||
    turns.includes(state.turn) ||
    haveFallen(state, piece.side, fallen);
  const rolled = Object.keys(tracker.printed).map((stat) => [
    stat,
    state.values[keyOf(piece, `has ${stat} @${state.turn}`)],
  ]);
  return {
    piece,
    tracker,
    full,
    lost,
    isAlive,
    left: lost > full && full ? full - (lost % full) : full - lost,
    states: isAlive ? tracker.states.filter(isOn) : [],
    conditions: conditionsOf(state, piece),
    fills: Object.fromEntries(rolled),
  };
}

/** @type {(state: State, piece: Piece) => Status[]} */
export const living = (state, piece) =>
  piece.trackers.map((tracker) => statusOf(state, piece, tracker)).filter((status) => status.isAlive);

/** @type {(text: string, change: (number: number) => number) => string} */
function withNumber(text, change) {
  const match = text.match(LEADING);
  if (!match) return text;
  const number = change(Number(match[0]));
  return `${match[1] ? `${number < 0 ? "" : "+"}${number}` : Math.max(0, number)}${text.slice(match[0].length)}`;
}

/** @type {(text: string, amount: number) => string} */
function plus(text, amount) {
  if (LEADING.test(text)) return withNumber(text, (number) => number + amount);
  if (!/[*D]/.test(text)) return text; // It has no such stat, or nobody has entered it.
  const bonus = Number(text.match(BONUS)?.[0] ?? 0) + amount;
  return `${text.replace(BONUS, "")}${bonus > 0 ? "+" : ""}${bonus || ""}`;
}

/**
 * @param {Status} status
 * @param {string} name
 * @param {string} printed Where it is a weapon's.
 */
export function statOf(status, name, printed = status.tracker.printed[name] ?? "") {
  const byStates = status.tracker.stats[name] ?? {};
  const places = status.states.map((state) => status.tracker.states.indexOf(state)).filter((at) => at in byStates);
  let text = byStates[places.join(" ")] ?? printed;
  if (status.fills[name] && text.startsWith("*")) text = plus(`${status.fills[name]}`, Number(text.slice(1)) || 0);
  const marked = status.conditions.map(([id, count]) => ({ ...conditions[id], count }));
  for (const { set } of marked) text = set[name] ?? text;
  for (const { add, count } of marked) text = add[name] ? plus(text, add[name] * count) : text;
  for (const { halve } of marked) text = halve.includes(name) ? withNumber(text, (number) => number / 2) : text;
  for (const { least } of marked) text = withNumber(text, (number) => Math.max(number, least[name] ?? number));
  return text;
}

/**
 * The number that a stat brings to a roll: 4 of "4+", and 2 of "D6+2". Null if it has none yet.
 * @param {string} text
 * @param {number | null} star What a `*` stands for.
 */
export function figureIn(text, star = null) {
  const leading = text.match(LEADING);
  if (leading) return Number(leading[0]);
  const bonus = Number(text.match(BONUS)?.[0] ?? 0);
  if (text.startsWith("*")) return star === null ? null : Math.max(0, star + bonus);
  return /D[0-9]/.test(text) ? bonus : null;
}

/** @param {Status} status One that hangs on with no health can still lose its life. */
export const leftToLose = ({ left, conditions: marked }) =>
  Math.max(left, Number(marked.some(([id]) => conditions[id].fragile)));

/**
 * Takes health, or with a negative amount gives it back, within what the model has.
 * @type {(state: State, piece: Piece, tracker: Tracker, amount: number, once?: string) => Draft[]}
 */
export function wounding(state, piece, tracker, amount, once = "") {
  const key = `${piece.side} ${tracker.id} lost`;
  const { full, lost } = healthOf(state, piece, tracker);
  const most = full && !(piece.recycles && tracker.models) ? full : Number.POSITIVE_INFINITY;
  const removes = conditionsOf(state, piece).flatMap(([id]) => (conditions[id].fragile ? [id] : []));
  const falls = lost < most && lost + amount >= most && !removes.length;
  const gives = Object.keys(conditions).filter((id) => falls && piece.parts.includes(`spared ${id}`));
  return [
    ["add", key, Math.max(0, Math.min(lost + amount, most)) - (state.sums[key] ?? 0), once],
    ...changed(state, piece, { gives, removes }),
  ];
}
