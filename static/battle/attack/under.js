// @ts-check
// A d20 at or under a number to hit, and then saves at or under another, as in rosters/odds/dark_age_rolls.py.
import { present, signed } from "../ask.js";
import { need, noFigure, working } from "./words.js";

/** @typedef {import("./words.js").Fight} Fight */

const SIDES = 20;

/** @type {(fight: Fight, part: Fight["parts"][0]) => (Node | string)[]} */
function linesFor(fight, { status, strike }) {
  const [target] = fight.targets;
  const sums = fight.reckon(status, strike, target);
  if (sums.unknown.length) return [noFigure(sums.unknown)];
  const { rolls, malfunction, critical, wounds, has_power: hasPower } = strike.figures;
  const most = Math.min(sums.total("attack") + sums.total("defence"), malfunction - 1, SIDES - 1);
  const toHit = target
    ? `${Math.max(most, critical ? 1 : 0)} or less hits`
    : `the target’s DF ${signed(sums.total("attack"))} or less hits`;
  const odd = [
    critical && `A roll of 1 deals ${critical} damage with no save.`,
    malfunction <= SIDES && `${malfunction} or more is a malfunction, which hits the attacker.`,
    `A ${SIDES} misses and costs 1 AP.`,
  ];
  const saves = Math.max(1, sums.total("saves"));
  const toSave = Math.max(1, Math.min(sums.total("armour") - sums.total("damage"), SIDES - 1));
  const power = `${working(sums, "armour")}, less ${working(sums, "damage") || "no PW"}.`;
  const loss =
    saves > 1 ? `If any save fails, the target loses ${wounds}.` : `If the save fails, the target loses ${wounds}.`;
  const failure = `${loss} A 1 always saves, and a ${SIDES} costs 1 more.`;
  return present([
    need(
      `${strike.name}: ${rolls} × D${SIDES}, ${toHit}`,
      [`${working(sums, "attack", "defence")}.`, ...odd].filter(Boolean).join(" "),
    ),
    target && hasPower > 0 && need(`Each hit: ${saves} × D${SIDES}, ${toSave} or less saves`, `${power} ${failure}`),
    !target &&
      hasPower > 0 &&
      need(`Each hit: ${saves} × D${SIDES}, AR ${signed(-sums.total("damage"))} or less saves`),
  ]);
}

/** @param {Fight} fight */
export const under = (fight) => fight.parts.flatMap((part) => linesFor(fight, part));
