// @ts-check
// The attacks that a unit can make now, and what making one uses up.
import { after } from "../marks.js";
import { living } from "../status.js";

/** @typedef {{status: Status, strike: Strike, count: number}} AttackPart `count` is how many models make it. */
/** @typedef {{name: string, about: string, mode: string, parts: AttackPart[], whyNot: string}} Attack */

/** @type {(state: State, part: AttackPart) => string} */
const firedKey = (state, { status, strike }) =>
  `${status.piece.side} ${status.tracker.id} fired ${strike.name} @${state.turn}`;

/** @type {(state: State, part: AttackPart) => string[]} The ticks of a weapon of one use that are still open. */
function usesLeft(state, { status, strike }) {
  const keys = status.tracker.uses
    .filter(({ name }) => name === strike.spends)
    .map(({ key }) => `${status.piece.side} ${key}`);
  return keys.filter((key) => !state.values[key]);
}

/** @type {(state: State, part: AttackPart) => string} */
function whyNot(state, part) {
  const { spends, figures } = part.strike;
  const isTicked = part.status.tracker.uses.some(({ name }) => name === spends);
  if (isTicked && !usesLeft(state, part).length) return "It is used up.";
  const fired = state.sums[firedKey(state, part)] ?? 0;
  return figures.rate && fired >= figures.rate ? `It has reached its rate of fire, ${figures.rate}.` : "";
}

/** @param {AttackPart[]} parts Those of one weapon are one line. */
function together(parts) {
  /** @type {Map<string, AttackPart>} */
  const found = new Map();
  for (const part of parts) {
    const look = JSON.stringify([part.strike, part.status.states, part.status.tracker.printed]);
    found.set(look, { ...(found.get(look) ?? part), count: part.count + (found.get(look)?.count ?? 0) });
  }
  return [...found.values()];
}

/** @type {(state: State, piece: Piece) => Attack[]} */
export function attacksOf(state, piece) {
  const models = living(state, piece);
  const partsOf = (/** @type {Status} */ status) =>
    (status.tracker.arms?.strikes ?? []).map((strike) => ({
      status,
      strike,
      count: status.tracker.models ? status.left : 1,
    }));
  const every = models.flatMap(partsOf);
  /** @type {(name: string, parts: AttackPart[], about?: string) => Attack} */
  const attack = (name, parts, about = "") => {
    const able = parts.filter((part) => !whyNot(state, part));
    const { strike } = parts[0];
    const rate =
      strike.figures.rate && parts.length === 1
        ? `used ${state.sums[firedKey(state, parts[0])] ?? 0} of ${strike.figures.rate}`
        : "";
    return {
      name,
      about: [about, rate].filter(Boolean).join(", "),
      mode: strike.mode,
      parts: able,
      whyNot: able.length ? "" : whyNot(state, parts[0]),
    };
  };
  const usual = Object.entries({ ranged: "All shoot", close: "All charge" }).flatMap(([mode, name]) => {
    const parts = together(every.filter(({ strike }) => strike.is_usual && strike.mode === mode));
    return parts.length > 1
      ? [attack(name, parts, [...new Set(parts.map(({ strike }) => strike.name))].join(", "))]
      : [];
  });
  const volleys = models.flatMap((status) => {
    return (status.tracker.arms?.volleys ?? []).map(({ name, strikes }) =>
      attack(
        name,
        strikes.map((at) => partsOf(status)[at]),
      ),
    );
  });
  const names = new Set(every.map(({ strike }) => `${strike.mode} ${strike.name}`));
  const single = [...names].map((name) => {
    const alike = every.filter(({ strike }) => `${strike.mode} ${strike.name}` === name);
    const able = alike.filter((part) => !whyNot(state, part));
    const { strike } = alike[0];
    // One model at a time uses a weapon of one use, so that one tick is spent.
    const parts = strike.spends ? [{ ...(able[0] ?? alike[0]), count: 1 }] : together(able.length ? able : alike);
    return attack(strike.name, parts, strike.about);
  });
  return [...usual, ...volleys, ...single];
}

/** @type {(state: State, attack: Attack) => Draft[]} */
export function spending(state, { parts }) {
  /** @type {Draft[]} */
  const drafts = [];
  for (const part of parts) {
    const [use] = usesLeft(after(state, drafts), part);
    if (part.strike.figures.rate) drafts.push(["add", firedKey(state, part), 1]);
    if (use) drafts.push(["set", use, true]);
  }
  return drafts;
}
