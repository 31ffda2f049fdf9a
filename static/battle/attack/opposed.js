// @ts-check
// Both sides roll 2D6, and the difference is the damage.
import { make } from "../../dom.js";
import { button, numbers, present, row, signed } from "../ask.js";
import { rolled } from "../run/dice.js";
import { need, noFigure, working } from "./words.js";

/** @typedef {import("./words.js").Fight} Fight */
/** @typedef {import("./reckon.js").Reckoning} Reckoning */

const FOR_US = "for us";

/** @type {(strike: Strike, reckoning: Reckoning, margin: number) => number} */
function woundsOf({ figures }, reckoning, margin) {
  if (margin <= 0) return 0;
  if ("direct" in figures) return figures.direct;
  const damage = (reckoning.has("ethereal") ? 1 : margin) + reckoning.total("damage") - reckoning.total("armour");
  return Math.max(0, reckoning.has("halves") ? Math.ceil(damage / 2) : damage);
}

/** @type {(strike: Strike, reckoning: Reckoning) => string} */
function damageWords({ figures }, reckoning) {
  if ("direct" in figures) return `A hit deals ${figures.direct} damage. Armour does not reduce it.`;
  const [bonus, armour] = [signed(reckoning.total("damage")), reckoning.total("armour")];
  const words = reckoning.has("ethereal")
    ? `It deals 1 ${bonus}, less ${armour} for armour.`
    : `It deals the difference ${bonus}, less ${armour} for armour.`;
  return reckoning.has("halves") ? `${words} The result is halved.` : words;
}

/** @type {(fight: Fight, name: string) => number | undefined} The players' own dice come first. */
function sumOf({ typed, place }, name) {
  const byThePhone = () => rolled(6, `${place} ${name} 0`) + rolled(6, `${place} ${name} 1`);
  return typed.get(name) ?? (typed.has(FOR_US) ? byThePhone() : undefined);
}

/** @type {(fight: Fight, name: string, label: string) => HTMLElement} */
function dice(fight, name, label) {
  const change = (/** @type {number} */ sum) => {
    fight.typed.set(name, sum);
    fight.again();
  };
  return make(
    "label",
    { className: "dice" },
    `${label} `,
    numbers(`${label} ${name}`, [2, 12], sumOf(fight, name), change),
  );
}

/** @type {(fight: Fight, name: string) => number | undefined} By how much the first side's dice beat the second's. */
function difference(fight, name) {
  const [mine, theirs] = [sumOf(fight, `dice ${name}`), sumOf(fight, `answer ${name}`)];
  return mine && theirs ? mine - theirs : undefined;
}

/** @param {Fight} fight */
function shoot(fight) {
  const [target] = fight.targets;
  const lines = [];
  let [number, wounds, shown] = [0, 0, ""];
  for (const { status, strike } of fight.parts) {
    for (let roll = 0; roll < Math.min(strike.figures.rolls, 24); roll++) {
      const reckoning = fight.reckon(status, strike, target, { isFirst: !number++ });
      if (reckoning.unknown.length) return [noFigure(reckoning.unknown)];
      const [attack, dodge] = [reckoning.total("attack"), reckoning.total("defence")];
      const needed = target
        ? `${strike.name}: 2D6 ${signed(attack)} must beat 2D6 ${signed(dodge)}`
        : `${strike.name}: 2D6 ${signed(attack)} must beat the dodge roll`;
      const how = `Attack: ${working(reckoning, "attack")}. ${target ? `Dodge: ${working(reckoning, "defence")}. ${damageWords(strike, reckoning)}` : `Damage bonus ${signed(reckoning.total("damage"))}.`}`;
      if (needed + how !== shown) lines.push(need(needed, how));
      shown = needed + how;
      if (!target) continue;
      const ahead = difference(fight, `${number}`);
      const margin = (ahead ?? 0) + attack - dodge;
      const dealt = ahead === undefined ? 0 : woundsOf(strike, reckoning, margin);
      const outcome = ahead !== undefined && make("b", {}, margin > 0 ? `Hit: ${dealt}` : "Miss");
      lines.push(row(dice(fight, `dice ${number}`, "Attack"), dice(fight, `answer ${number}`, "Dodge"), outcome));
      wounds += dealt;
      fight.isHit ||= ahead !== undefined && margin > 0;
    }
  }
  if (target) fight.deal(target, wounds);
  return lines;
}

/** @param {Fight} fight The loser takes the wounds, whoever began it. */
function fightInClose(fight) {
  const [{ status, strike }, target] = [fight.parts[0], fight.targets[0]];
  const mine = fight.reckon(status, strike, target);
  const answers = target?.tracker.arms?.strikes.filter(({ mode }) => mode === "close") ?? [];
  const answer = answers[fight.typed.get("weapon") ?? 0];
  const theirs = answer && fight.reckon(target, answer, status);
  const unknown = [...mine.unknown, ...(theirs?.unknown ?? [])];
  if (unknown.length) return [noFigure(unknown)];
  const side = (/** @type {Status} */ { piece }, /** @type {Strike} */ used, /** @type {Reckoning} */ sums) =>
    need(
      `${piece.name}: 2D6 ${signed(sums.total("attack"))}`,
      `${working(sums, "attack")}. ${damageWords(used, sums)}`,
    );
  if (!theirs) return [side(status, strike, mine)];
  const weapons = make(
    "select",
    { ariaLabel: `Weapon of ${target.piece.name}` },
    ...answers.map(({ name }) => make("option", {}, name)),
  );
  weapons.selectedIndex = answers.indexOf(answer);
  weapons.onchange = () => {
    fight.typed.set("weapon", weapons.selectedIndex);
    fight.again();
  };
  const ahead = difference(fight, "1");
  const margin = ahead === undefined ? 0 : ahead + mine.total("attack") - theirs.total("attack");
  fight.deal(target, woundsOf(strike, mine, margin));
  fight.deal(status, woundsOf(answer, theirs, -margin));
  const outcome = margin ? `${(margin > 0 ? status : target).piece.name} wins` : "A tie: both step back";
  return present([
    side(status, strike, mine),
    side(target, answer, theirs),
    answers.length > 1 && weapons,
    row(
      dice(fight, "dice 1", "Attacker"),
      dice(fight, "answer 1", "Target"),
      ahead !== undefined && make("b", {}, outcome),
    ),
  ]);
}

/** @param {Fight} fight */
function cast(fight) {
  const [{ status, strike }, target] = [fight.parts[0], fight.targets[0]];
  const reckoning = fight.reckon(status, strike, target);
  if (reckoning.unknown.length) return [noFigure(reckoning.unknown)];
  const { power, direct, backlash } = strike.figures;
  const [least, sum] = [power - reckoning.total("attack"), sumOf(fight, "dice 1")];
  fight.isHit = Boolean(sum && sum >= least);
  const [effect, cost] = [fight.isHit ? direct : 0, sum && !fight.isHit ? backlash : 0];
  const isOnItself = target?.tracker === status.tracker;
  if (target && !isOnItself) fight.deal(target, effect);
  fight.deal(status, cost + (isOnItself ? effect : 0));
  return [
    need(
      least > 2 ? `${least} or more on 2D6` : "Any roll of 2D6 casts it",
      `Power ${power}. ${working(reckoning, "attack")}. A failure costs the caster ${backlash}.`,
    ),
    row(dice(fight, "dice 1", "Cast"), sum ? make("b", {}, sum >= least ? "It is cast" : "It fails") : null),
  ];
}

/** @param {Fight} fight */
export function opposed(fight) {
  const { mode } = fight.parts[0].strike;
  const way = mode === "cast" ? cast : shoot;
  const lines = mode === "close" ? fightInClose(fight) : way(fight);
  const rollAll = () => {
    fight.typed.set(FOR_US, 1);
    fight.again();
  };
  const canRoll =
    (fight.targets.length > 0 || mode === "cast") && !fight.typed.has(FOR_US) && !fight.typed.has("dice 1");
  return present([...lines, canRoll && button("Roll for us", rollAll)]);
}
