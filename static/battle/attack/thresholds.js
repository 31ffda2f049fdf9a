// @ts-check
// Damage dice against a model's Target and Kill, and then its save, as in rosters/odds/starship_troopers_rolls.py.
import { make } from "../../dom.js";
import { numbers, present, signed, small } from "../ask.js";
import { conditions } from "../battle.js";
import { need, noFigure } from "./words.js";

/** @typedef {import("./words.js").Fight} Fight */
/** @typedef {import("./reckon.js").Reckoning} Reckoning */

const NO_SAVE = 7;
const LEAST_FACE = 2; // A natural 1 always fails.
const HOVERING = 5; // The least Target at the one speed at which any gun reaches an aircraft.

/** @type {(figures: ByName<number>, sums: Reckoning) => {onAHit: number, onAKill: number}} */
function savesAgainst({ piercing = 0, flame, is_missile }, sums) {
  const better = (/** @type {number} */ save, /** @type {number} */ by) =>
    save && save < NO_SAVE ? save - by : NO_SAVE;
  const canDodge = !flame || sums.total("keeps_dodge");
  const dodge = canDodge ? better(sums.total(is_missile ? "missile_dodge" : "dodge"), sums.total("saves")) : NO_SAVE;
  const cover = flame ? 0 : sums.total("cover") + sums.total("armour");
  const armour = better(sums.total("armour_save"), sums.total("saves")) + piercing - cover;
  return { onAHit: Math.min(dodge, armour), onAKill: dodge };
}

/** @param {number} least */
const saveWords = (least) =>
  least < NO_SAVE ? `The target saves on ${Math.max(LEAST_FACE, least)} or more.` : "The target has no save.";

/** @param {Reckoning} sums The least Target that its flight gives it; 0 on the ground. */
const speedIn = (sums) => Math.max(0, ...sums.terms("speed").map(({ amount }) => amount));

/** @type {(attacker: Status, strike: Strike, sums: Reckoning) => string} Nothing, if it is in reach. */
function outOfReach(attacker, { figures, mode }, sums) {
  const isAloft = attacker.conditions.some(([id]) => conditions[id].attacked?.some(({ adds }) => adds.speed));
  const flies = isAloft || figures.flies;
  if (!speedIn(sums) || (flies && mode === "close")) return "";
  if (!figures.reaches_aircraft) return "Only direct fire reaches an aircraft.";
  return speedIn(sums) > HOVERING && !figures.aa && !flies ? "Only AA weapons reach an aircraft at that speed." : "";
}

/** @type {(figures: ByName<number>, sums: Reckoning, bonus: number, target: Tracker) => string} The faces, less the bonus. */
function needed(figures, sums, bonus, { models: hasOneHit }) {
  const { sides, killshot, most_size: mostSize } = figures;
  const multihit = figures.multihit && !hasOneHit;
  if (mostSize && sums.total("size") > mostSize) return "It is too large to be harmed.";
  const kill = Math.max(LEAST_FACE, sums.total("kill") - bonus);
  const hit = Math.min(kill, Math.max(LEAST_FACE, Math.max(sums.total("target"), speedIn(sums)) - bonus));
  if (hit > sides) return "No die can harm it.";
  const { onAHit, onAKill } = savesAgainst(figures, sums);
  const lines = [];
  if (!killshot && hit < kill)
    lines.push(multihit ? `A die of ${hit} or more hits twice.` : `A die of ${hit} or more hits.`, saveWords(onAHit));
  if (killshot || kill <= sides) {
    const face = killshot ? hit : kill;
    const worth = multihit ? 4 : 2;
    const kills = hasOneHit ? `A die of ${face} or more kills.` : `A die of ${face} or more counts as ${worth} hits.`;
    lines.push(kills, saveWords(onAKill));
  }
  return lines.join(" ");
}

/** @type {(fight: Fight, name: string, label: string, range: [number, number], value?: number) => HTMLElement} */
function chooser(fight, name, label, range, value) {
  const change = (/** @type {number} */ chosen) => {
    fight.typed.set(name, chosen);
    fight.again();
  };
  return make("label", { className: "claim" }, label, numbers(label, range, value, change));
}

/** @type {(fight: Fight, part: Fight["parts"][0], at: number) => (Node | string)[]} */
function linesFor(fight, { status, strike, count }, at) {
  const { figures } = strike;
  if (strike.unknown) return [need(strike.name, strike.unknown)];
  const alone = fight.reckon(status, strike, undefined);
  const every = fight.targets.map((target) => fight.reckon(status, strike, target));
  const unknown = [alone, ...every].flatMap((sums) => sums.unknown);
  if (unknown.length) return [noFigure(unknown)];
  const models = fight.typed.get(`models ${at}`) ?? count;
  const rolledBonus = figures.bonus_die ? fight.typed.get(`bonus ${at}`) : 0;
  const own = alone.total("attack") + (rolledBonus ?? 0);
  const aim = figures.accurate ? Math.max(0, ...every.map((sums) => sums.total("size"))) : 0;
  const dice = models * figures.rolls * (figures.swept ? Math.max(1, own) : 1);
  const bonus = aim + (figures.swept ? 0 : own);
  const byNeed = new Map();
  fight.targets.forEach(({ tracker }, place) => {
    const words = outOfReach(status, strike, every[place]) || needed(figures, every[place], bonus, tracker);
    byNeed.set(words, new Set([...(byNeed.get(words) ?? []), tracker.name]));
  });
  const against = [...byNeed].map(([words, names]) => (byNeed.size > 1 ? `${[...names].join(", ")}: ${words}` : words));
  const notes = [
    bonus &&
      (fight.targets.length
        ? `The ${signed(bonus)} on each die is counted already.`
        : `Add ${signed(bonus)} to each die.`),
    figures.each_model && "Roll them for each model under the template.",
    figures.rerolls && "It may re-roll them.",
  ];
  const isKnown = rolledBonus !== undefined;
  return present([
    need(isKnown ? `${strike.name}: ${dice} × D${figures.sides}` : strike.name, notes.filter(Boolean).join(" ")),
    ...(isKnown ? against.map((words) => make("p", { className: "need" }, make("b", {}, words))) : []),
    figures.bonus_die > 0 &&
      chooser(
        fight,
        `bonus ${at}`,
        `First roll a D${figures.bonus_die} for the bonus`,
        [1, figures.bonus_die],
        rolledBonus,
      ),
    count > 1 && chooser(fight, `models ${at}`, `Models that use ${strike.name}`, [0, count], models),
  ]);
}

/** @param {Fight} fight */
export function thresholds(fight) {
  const isSquad = fight.targets.length > 1 || fight.targets[0]?.left > 1;
  /** @type {Map<string, Fight["parts"][0]>} Like dice are one handful, whoever rolls them. */
  const handfuls = new Map();
  for (const part of fight.parts) {
    const { name, figures } = part.strike;
    const look = JSON.stringify([name, figures, fight.reckon(part.status, part.strike, undefined).total("attack")]);
    handfuls.set(look, { ...part, count: part.count + (handfuls.get(look)?.count ?? 0) });
  }
  const lines = [...handfuls.values()].flatMap((part, at) => linesFor(fight, part, at));
  return present([
    ...lines,
    isSquad && small("Assign the kills to models first, and then the hits. Enter the losses below."),
  ]);
}
