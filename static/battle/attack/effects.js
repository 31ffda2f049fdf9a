// @ts-check
// What an attack leaves on its target besides damage: conditions, and an order that it is forced to take.
import { tick } from "../ask.js";
import { conditions, table } from "../battle.js";
import { changed } from "../conditions.js";
import { log } from "../log.js";
import { isOn } from "../run/parts.js";
import { OVER, slotsOf } from "../run/slots.js";

/** @typedef {{label: string, isLikely: boolean, marks: (state: State) => Draft[]}} Aftermath */
/** @typedef {{isHit: boolean, active: Set<string>, chosen: (id: string) => boolean}} Outcome Ids are of modifiers. */

/** @type {(target: Piece, outcome: Outcome) => Aftermath[]} */
function forcedOrders(target, { isHit, active, chosen }) {
  const slot = slotsOf(log.state(), target).find((key) => !log.state().values[key]);
  if (!slot || !isOn(log.state(), "actions")) return [];
  return Object.entries(table.actions).flatMap(([id, action]) => {
    const isForced = action.forced_by.some((cause) => cause !== id && active.has(cause));
    const isChosen = action.forced_by.includes(id) && chosen(id);
    /** @type {Aftermath["marks"]} */
    const marks = (state) => [["set", slot, `${id} ${OVER}`], ...changed(state, target, action)];
    return isForced || isChosen ? [{ label: `Its order is ${action.name}`, isLikely: isChosen || isHit, marks }] : [];
  });
}

/** @type {(target: Piece | undefined, strikes: Strike[]) => {controls: (outcome: Outcome) => HTMLElement[], marks: Aftermath["marks"]}} */
export function effectsOn(target, strikes) {
  /** @type {Map<string, boolean>} What the players have ticked, by label. */
  const ticked = new Map();
  /** @type {Aftermath[]} */
  let offered = [];
  const isTicked = (/** @type {Aftermath} */ { label, isLikely }) => ticked.get(label) ?? isLikely;
  return {
    controls(outcome) {
      if (!target) return [];
      const given = [...new Set(strikes.flatMap((strike) => strike.gives))].filter((id) => id in conditions);
      offered = given.map((id) => ({
        label: `It is hit, and gains ${conditions[id].name}`,
        isLikely: outcome.isHit,
        marks: (state) => changed(state, target, { gives: [id], removes: [] }),
      }));
      offered.push(...forcedOrders(target, outcome));
      return offered.map((one) => tick(one.label, isTicked(one), (on) => ticked.set(one.label, on)));
    },
    marks: (state) => offered.filter(isTicked).flatMap((one) => one.marks(state)),
  };
}
