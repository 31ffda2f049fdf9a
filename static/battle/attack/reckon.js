// @ts-check
// Adds up the modifiers of one strike at one target.
import { conditions } from "../battle.js";
import { figureIn, statOf } from "../status.js";

/** @typedef {Modifier & {owner: Status, times: number}} Owned */
/** @typedef {Map<string, number>} Switches What the players have set, by `switchKey`. */
/** @typedef {ReturnType<typeof reckon>} Reckoning */

/** @type {Modifier} For whatever Muster does not know. */
const OTHER = {
  id: "other",
  label: "Any other modifier to the attack",
  adds: { attack: 1 },
  modes: ["ranged", "close", "cast"],
  least: -6,
  most: 6,
  per: [],
  ignores: [],
};

/** @type {(owner: Status, role: "attacking" | "attacked") => Owned[]} */
function modifiersOf(owner, role) {
  const marked = owner.conditions.map(([id, times]) => ({ effect: /** @type {Effect} */ (conditions[id]), times }));
  const effects = [...marked, ...owner.states.map((effect) => ({ effect, times: 1 }))];
  return [
    ...(owner.tracker.arms?.[role] ?? []).map((one) => ({ ...one, owner, times: 1 })),
    ...effects.flatMap(({ effect, times }) =>
      (effect[role] ?? []).map((one) => ({ ...one, label: effect.name, owner, times })),
    ),
  ];
}

/** @param {Owned} modifier */
export const switchKey = ({ owner: { piece }, id }) => `${piece.side} ${piece.id} ${id}`;

/** @type {(modifier: Owned, switches: Switches) => number} */
export function switchedTo(modifier, switches) {
  const marked = modifier.owner.conditions.map(([id]) => id);
  const startsOn =
    modifier.starts_on || [modifier.id, ...(modifier.on_for ?? [])].some((id) => marked.includes(id ?? ""));
  return Math.min(switches.get(switchKey(modifier)) ?? Number(startsOn), modifier.most ?? 0);
}

/** @type {(modifier: Owned, switches: Switches) => number | null} Null where its stat is not known. */
function countOf(modifier, switches) {
  const { owner, stat, printed, star, most, times, at_health: health } = modifier;
  if (typeof health === "number" && owner.left > health) return 0;
  if (stat) return figureIn(statOf(owner, stat, printed || undefined), star);
  return most ? switchedTo(modifier, switches) : times;
}

/**
 * @param {Status} attacker
 * @param {Strike} strike
 * @param {Status | undefined} target
 * @param {Switches} switches
 */
export function reckon(attacker, strike, target, switches, { isFirst = true } = {}) {
  const own = [...strike.modifiers, OTHER].map((one) => ({ ...one, owner: attacker, times: 1 }));
  const every = [...modifiersOf(attacker, "attacking"), ...own, ...(target ? modifiersOf(target, "attacked") : [])];
  const counted = every
    .filter(({ modes, first_only }) => modes.includes(strike.mode) && (isFirst || !first_only))
    .map((modifier) => ({ ...modifier, count: countOf(modifier, switches) }));
  const ignoredBy = (/** @type {typeof counted} */ some) =>
    some.flatMap((one) => (one.count === 0 && !one.stat ? [] : one.ignores));
  // One that is ignored has no say over others.
  const ignored = ignoredBy(counted.filter(({ id }) => !ignoredBy(counted).includes(id ?? "")));
  const active = counted.filter(({ id }) => !ignored.includes(id ?? ""));
  const timesOn = (/** @type {string[]} */ ids) =>
    active.reduce((sum, { id, count }) => sum + (ids.includes(id ?? "") ? (count ?? 0) : 0), 0);

  /** @param {string} figure */
  const terms = (figure) =>
    active.flatMap(({ label, adds, count, per, stat }) => {
      const amount = (adds[figure] ?? 0) * (count ?? 0) * (per.length ? timesOn(per) : 1);
      return amount || (stat && adds[figure]) ? [{ label, amount }] : [];
    });

  return {
    terms,
    /** @param {string} figure */
    total: (figure) => terms(figure).reduce((sum, { amount }) => sum + amount, 0),
    /** @param {string} id */
    has: (id) => timesOn([id]) > 0,
    active: active.flatMap(({ id, count }) => (id && count ? [id] : [])),
    switches: counted.filter((one) => one.most && !(ignored.includes(one.id ?? "") && !one.count)),
    unknown: active.filter(({ count }) => count === null).map(({ label, owner }) => `${label} of ${owner.piece.name}`),
  };
}
