// @ts-check
// Marks an attack, once however many phones enter it.
import { ask, button, small } from "../ask.js";
import { enemiesOf } from "../battle.js";
import { endingAt } from "../conditions.js";
import { log } from "../log.js";
import { after } from "../marks.js";
import { everyPiece, isOnTheTable, keyOf } from "../pieces.js";
import { chanceAt } from "../run/dice.js";
import { spending } from "./attacks.js";

/** @typedef {import("./dialog.js").Plan} Plan */

/** @type {(place: string) => boolean} */
const isApplied = (place) => [...log.state().once].some((token) => token.startsWith(`${place} `));

/** @type {(plan: Plan, target?: Piece) => string} Two phones that enter one attack name it alike, so it counts once. */
export function placeOf({ attacker, attack }, target) {
  const what = `${keyOf(attacker, attack.name)} ${target ? keyOf(target, "") : ""} @${log.state().turn}`;
  const name = `attack ${chanceAt(what).toString(36).slice(2, 9)}`;
  let number = 0;
  while (isApplied(`${name} ${number}`)) number++;
  return `${name} ${number}`;
}

/** @type {(state: State, outcome: Draft[], sides: Piece[]) => Draft[]} A campaign gives experience for them. */
function kills(state, outcome, sides) {
  const then = after(state, outcome);
  const hasFallen = (/** @type {Piece} */ piece) => isOnTheTable(state, piece) && !isOnTheTable(then, piece);
  const fallen = everyPiece(state).filter(hasFallen);
  return sides.flatMap((killer) => {
    const count = fallen.filter(({ side }) => enemiesOf(killer.side).includes(side)).length;
    return count ? [/** @type {Draft} */ (["add", keyOf(killer, "kills"), count])] : [];
  });
}

/** @type {(plan: Plan, target: Piece | undefined, place: string, words: string, outcome: Draft[], then: () => void) => void} */
export function apply({ attacker, attack, isSpent }, target, place, words, outcome, then) {
  const state = log.state();
  if (isApplied(place)) {
    const told = small("Another phone has just entered this attack, so nothing more was marked.");
    return ask(`${attacker.name}: ${attack.name}`, told, button("OK", then, "primary"));
  }
  const used = isSpent ? [] : [...spending(state, attack), ...endingAt(state, attacker, "next-attack")];
  // The last mark is there so that a miss counts as an attack too.
  const drafts = [
    ...outcome,
    ...kills(state, outcome, target ? [attacker, target] : []),
    ...used,
    /** @type {Draft} */ (["set", "last attack", place]),
  ];
  const once = drafts.map(([kind, key, value], at) => {
    const repeat = drafts.slice(0, at).filter((earlier) => earlier[1] === key).length;
    return /** @type {Draft} */ ([kind, key, value, `${place} ${repeat} ${key}`]);
  });
  log.add(`${attacker.name}, ${attack.name}: ${words || "no damage"}`, ...once);
  then();
}
