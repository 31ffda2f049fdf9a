// @ts-check
// An attack in three taps: attacker, weapon, target. Then what to roll, and the damage in one go.
import { make } from "../../dom.js";
import { ask, button, choice, close, numbers, present, redraw, row, signed, small, tick } from "../ask.js";
import { battle, enemiesOf, nameOf, sideNumbers, table } from "../battle.js";
import { log } from "../log.js";
import { isOnTheTable, keyOf, piecesOf } from "../pieces.js";
import { isOn } from "../run/parts.js";
import { openRoll } from "../run/rolls.js";
import { takenBy } from "../run/slots.js";
import { living } from "../status.js";
import { apply, placeOf } from "./applying.js";
import { attacksOf } from "./attacks.js";
import { damageSheet } from "./damage.js";
import { effectsOn } from "./effects.js";
import { opposed } from "./opposed.js";
import { reckon, switchedTo, switchKey } from "./reckon.js";
import { thresholds } from "./thresholds.js";
import { under } from "./under.js";

const METHODS = { opposed, thresholds, under };

/** @typedef {import("./attacks.js").Attack} Attack */
/** @typedef {import("./reckon.js").Owned} Owned */
/** @typedef {{attacker: Piece, attack: Attack, tags: string[], done: () => void, isSpent?: boolean}} Plan */

/** @type {(sides: number[], pick: (piece: Piece) => void) => HTMLElement[]} */
function unitButtons(sides, pick) {
  const state = log.state();
  return sides.flatMap((side) => {
    const buttons = piecesOf(state, side)
      .filter((piece) => isOnTheTable(state, piece))
      .map((piece) => {
        const [first, ...more] = living(state, piece);
        const about =
          first && !more.length ? [first.full > 1 && `${first.left} of ${first.full}`, first.tracker.gear] : [];
        return choice(piece.name, about.filter(Boolean).join(" · "), () => pick(piece));
      });
    return buttons.length
      ? [make("h3", { className: "minor" }, battle.sides[side].name), make("div", { className: "options" }, ...buttons)]
      : [];
  });
}

/** @type {(modifier: Owned, plan: Plan, switches: Map<string, number>, again: () => void) => HTMLElement} */
function switchControl(modifier, plan, switches, again) {
  const set = (/** @type {number} */ value) => {
    switches.set(switchKey(modifier), value);
    again();
  };
  const { owner, label, adds, least = 0, most = 1 } = modifier;
  const isAnswer = plan.attack.mode === "close" && owner.piece.side !== plan.attacker.side;
  const words = isAnswer ? `${owner.piece.name}: ${label}` : label;
  const value = switchedTo(modifier, switches);
  if (most > 1) return make("label", { className: "claim" }, words, numbers(words, [least, most], value, set));
  const [amount] = Object.values(adds);
  return tick(amount ? `${words} (${signed(amount)})` : words, value > 0, (on) => set(Number(on)));
}

/** @type {(attack: Attack, targets: Status[]) => HTMLElement | false} */
function reminders({ parts }, targets) {
  const own = parts.flatMap(({ status, strike }) => [
    ...strike.reminders,
    ...(status.tracker.arms?.when_attacking ?? []),
  ]);
  const lines = [...new Set([...own, ...targets.flatMap(({ tracker }) => tracker.arms?.when_attacked ?? [])])];
  const list = make("ul", { className: "small" }, ...lines.map((line) => make("li", {}, line)));
  return lines.length > 0 && make("details", { open: true }, make("summary", {}, "Rules to remember"), list);
}

/** @type {(plan: Plan, target?: Piece) => HTMLElement | false} */
function rollBefore(plan, target) {
  const id = plan.attack.parts[0]?.strike.roll;
  if (!Object.hasOwn(table.rolls, id) || plan.isSpent || !isOn(log.state(), "rolls")) return false;
  return button(table.rolls[id].name, () => openRoll(id, undefined, () => resolve(plan, target)));
}

/** @type {(plan: Plan, target?: Piece) => void} */
function resolve(plan, target) {
  const { attacker, attack, tags, done } = plan;
  const targets = target ? living(log.state(), target) : [];
  const [sheet, body] = [damageSheet(targets), make("div", { className: "stack" })];
  const effects = effectsOn(
    target,
    attack.parts.map(({ strike }) => strike),
  );
  const switches = new Map(tags.map((tag) => [`${attacker.side} ${attacker.id} ${tag}`, 1]));
  const chosen = (/** @type {string} */ id) => Boolean(target && switches.get(keyOf(target, id)));
  const method = attack.parts[0]?.status.tracker.arms?.method;
  /** @type {Map<string, Owned>} */
  const offered = new Map();
  /** @type {Set<string>} */
  const active = new Set();
  /** @type {import("./words.js").Fight} */
  const fight = {
    parts: attack.parts,
    targets: targets.filter(({ tracker }) => tracker.arms),
    typed: new Map(),
    isHit: false,
    place: placeOf(plan, target),
    deal: sheet.deal,
    reckon(status, strike, at, options) {
      const sums = reckon(status, strike, at, switches, options);
      for (const one of sums.switches) offered.set(switchKey(one), one);
      for (const id of sums.active) active.add(id);
      return sums;
    },
    again() {
      offered.clear();
      active.clear();
      fight.isHit = false;
      const lines = method ? METHODS[method](fight) : [];
      const controls = [...offered.values()].map((one) => switchControl(one, plan, switches, fight.again));
      const [lists, ticks] = [true, false].map((isList) => controls.filter((one) => one.matches(".claim") === isList));
      const after = make("div", { className: "ticks" }, ...effects.controls({ isHit: fight.isHit, active, chosen }));
      redraw(body, [make("div", { className: "ticks" }, ...ticks), ...lists, ...lines, ...sheet.controls(), after]);
    },
  };
  const applyAnd = (/** @type {() => void} */ then) => () =>
    apply(plan, target, fight.place, sheet.words(), [...sheet.marks(log.state()), ...effects.marks(log.state())], then);
  fight.again();
  ask(
    target ? `${attacker.name} attacks ${target.name}` : `${attacker.name}: ${attack.name}`,
    rollBefore(plan, target),
    body,
    make(
      "div",
      { className: "buttons fill applying" },
      button("Apply", applyAnd(done), "primary"),
      button(
        "Apply, next target",
        applyAnd(() => chooseTarget({ ...plan, isSpent: true })),
      ),
    ),
    reminders(attack, targets),
  );
}

/** @param {Plan} plan */
function chooseTarget(plan) {
  const enemies = enemiesOf(plan.attacker.side);
  const isUnlisted = enemies.some((side) => !battle.sides[side].hasList);
  const isCast = plan.attack.mode === "cast";
  const none = isUnlisted ? "A target that is not listed" : isCast && "No target";
  // A cast, a template or a stray shot may be at a friend too.
  const friends = isCast || plan.isSpent ? sideNumbers.filter((side) => !enemies.includes(side)) : [];
  ask(
    `${plan.attack.name}: choose a target`,
    none && choice(none, "", () => resolve(plan)),
    ...unitButtons([...enemies, ...friends], (target) => resolve(plan, target)),
  );
}

/**
 * @param {Piece} attacker
 * @param {string[]} modes With none, every attack is offered.
 * @param {string[]} tags The actions that tick a switch.
 * @param {() => void} done
 */
export function openAttack(attacker, modes, tags, done = close) {
  const pick = (/** @type {Attack} */ attack) => () => chooseTarget({ attacker, attack, tags, done });
  const limits = modes.length ? tags.filter((tag) => table.actions[tag].is_limited) : [];
  const suits = (/** @type {Strike} */ strike) => limits.every((tag) => strike.modifiers.some(({ id }) => id === tag));
  const attacks = attacksOf(log.state(), attacker).filter(({ mode, parts }) => {
    return (!modes.length || modes.includes(mode)) && parts.every(({ strike }) => suits(strike));
  });
  const buttons = attacks.map((attack) => {
    return Object.assign(choice(attack.name, attack.whyNot || attack.about, pick(attack)), {
      disabled: Boolean(attack.whyNot),
    });
  });
  const other = { name: "Another attack", about: "", mode: "", parts: [], whyNot: "" };
  ask(
    `${attacker.name}: choose an attack`,
    !attacks.length && small("Muster has no figures for such an attack. Roll the dice yourself, and enter the damage."),
    make("div", { className: "options" }, ...buttons, choice(other.name, "Only enter its damage.", pick(other))),
    modes.length > 0 && row(button("No attack", done)),
  );
}

export function chooseAttacker() {
  const mineFirst = sideNumbers.toSorted((a, b) => Number(battle.sides[b].isMine) - Number(battle.sides[a].isMine));
  const lastAction = (/** @type {Piece} */ piece) =>
    [...takenBy(log.state(), piece), ...takenBy(log.state(), piece, true)].slice(-1);
  const listed = mineFirst.filter((side) => battle.sides[side].hasList);
  ask("Who attacks?", ...unitButtons(listed, (piece) => openAttack(piece, [], lastAction(piece))));
}

/** @param {Piece} piece For damage that comes from anywhere. */
export function openDamage(piece) {
  const sheet = damageSheet(living(log.state(), piece));
  const apply = () => {
    if (sheet.words()) log.add(`${nameOf(piece.side)}: ${sheet.words()}`, ...sheet.marks(log.state()));
    close();
  };
  ask(`Damage to ${piece.name}`, ...present(sheet.controls()), button("Apply", apply, "primary"));
}
