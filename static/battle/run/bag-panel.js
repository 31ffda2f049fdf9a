// @ts-check
// The bag, as the players see and work it.
import { make } from "../../dom.js";
import { button, choice, numbers, present, row, small } from "../ask.js";
import { battle, enemiesOf, nameOf, sideNumbers } from "../battle.js";
import { log } from "../log.js";
import { after } from "../marks.js";
import { chooseUnit } from "./actions.js";
import { bagOf, bags, canUse, choose, contents, diceOf, draw, FIRST_BAG, next, powersAtHand, use } from "./bag.js";
import { drawsOf } from "./draws.js";
import { isOn } from "./parts.js";
import { stepMark } from "./phases.js";

const MOST_DICE = 40;

/** @type {(step: Step, drafts: Draft[], cause?: string) => void} */
function mark(step, drafts, cause = "") {
  const state = log.state();
  const last = drawsOf(after(state, drafts)).at(-1);
  const hasDrawn = last && drafts.some(([, key]) => key.startsWith("draw "));
  const label = [cause, hasDrawn && `A die for ${nameOf(last.side)}`].filter(Boolean).join(": ");
  log.add(label || "Dice are set aside", ...drafts, stepMark(state, step));
}

/** @type {(dice: number[]) => number[][]} Each different order. */
function orders(dice) {
  if (dice.length < 2) return [dice];
  return [...new Set(dice)].flatMap((side) =>
    orders(dice.toSpliced(dice.indexOf(side), 1)).map((rest) => [side, ...rest]),
  );
}

/** @type {(state: State, step: Step) => Ask | null} What the bag needs of the players before it can go on. */
function question(state, step) {
  const { kind, held, streak } = next(state);
  const uncounted = sideNumbers.find((side) => !battle.sides[side].hasList && !(`${side} dice` in state.values));
  if (uncounted !== undefined) return { words: `How many dice does ${nameOf(uncounted)} have?`, buttons: [] };
  if (bags.length > 1 && !(FIRST_BAG in state.values)) {
    const first = (/** @type {number} */ side) => () =>
      log.add("The first bag is set", ["set", FIRST_BAG, bagOf(side)]);
    const buttons = sideNumbers.map((side) => button(nameOf(side), first(side)));
    return { words: "Who rolled lowest for deployment? Their bag goes first.", buttons };
  }
  if (kind === "order" && held) {
    const buttons = orders(held.dice).map((order) => {
      const names = order.map(nameOf).join(", ");
      return button(names, () => mark(step, [["set", `${held.key} in order`, order.join(" ")]], names));
    });
    return { words: `${held.power.name}: ${nameOf(held.side)} sets the order of these dice.`, buttons };
  }
  if (streak === null) return null;
  const able = sideNumbers.filter((side) => contents(state).inBag[side] > 0);
  const buttons = able.map((side) => button(nameOf(side), () => mark(step, choose(log.state(), side), "Chosen")));
  const choosers = enemiesOf(streak).map(nameOf).join(" or ");
  return { words: `${nameOf(streak)} has had too many dice in a row. ${choosers} chooses who is next.`, buttons };
}

/** @type {(step: Step, className?: string) => HTMLButtonElement} */
const drawButton = (step, className = "primary") => button("Draw", () => mark(step, draw(log.state())), className);

/** @type {(state: State, step: Step) => Ask | null} Null once the bag is empty and every die is given. */
export function bagAsks(state, step) {
  const last = drawsOf(state).at(-1);
  const holder = [...(last ? [last.side] : []), ...sideNumbers].find((side) => diceOf(state, side).inHand > 0);
  if (holder !== undefined && isOn(state, "actions")) {
    const { inHand } = diceOf(state, holder);
    const words = inHand > 1 ? `${inHand} dice for ${nameOf(holder)}` : `A die for ${nameOf(holder)}`;
    return { words, buttons: [button("Pick a unit", () => chooseUnit(holder, step.id), "primary")] };
  }
  const asked = question(state, step);
  const left = sideNumbers.reduce((sum, side) => sum + diceOf(state, side).left, 0);
  const isInPlay = last && (holder === last.side || !battle.sides[last.side].hasList);
  const drawn = isInPlay ? `A die for ${nameOf(last.side)}. ` : "";
  if (asked) return { ...asked, words: drawn + asked.words };
  const { held } = next(state);
  if (held)
    return { words: `${drawn}${held.power.name}: ${held.dice.map(nameOf).join(", ")}.`, buttons: [drawButton(step)] };
  if (left) return { words: `${drawn}${left} left to draw.`, buttons: [drawButton(step)] };
  return drawn ? { words: `${drawn}It is the last die.`, buttons: [] } : null;
}

/** @type {(state: State, side: number) => HTMLElement} */
function sideLine(state, side) {
  const words = `${nameOf(side)}: ${diceOf(state, side).left} left${bags.length > 1 ? ` in bag ${bagOf(side) + 1}` : ""}`;
  if (battle.sides[side].hasList) return make("li", {}, words);
  const count = state.values[`${side} dice`];
  const setCount = (/** @type {number} */ dice) =>
    log.add(`${nameOf(side)} has ${dice} dice`, ["set", `${side} dice`, dice]);
  const takeOut = () => log.add(`A die of ${nameOf(side)} is out`, ["add", `${side} pulled @${state.turn}`, 1]);
  const label = `Dice of ${nameOf(side)} at the start of a turn`;
  const list = numbers(label, [0, MOST_DICE], count === undefined ? count : Number(count), setCount);
  return make("li", {}, words, row(make("label", {}, "Dice at the start ", list), button("Remove a die", takeOut)));
}

/** @type {(state: State, step: Step) => HTMLElement} */
export function bagCard(state, step) {
  const powers = powersAtHand(state).map((held) => {
    const { side, power } = held;
    if (power.does === "set-aside")
      return small(`${nameOf(side)}: ${power.name}. ${power.text} Muster does it for you.`);
    const control = choice(`${nameOf(side)}: ${power.name}`, power.text, () =>
      mark(step, use(log.state(), held), power.name),
    );
    return Object.assign(control, { disabled: !canUse(state, held) });
  });
  const drawn = drawsOf(state).map(({ side }) => nameOf(side));
  const mustGiveFirst = isOn(state, "actions") && sideNumbers.some((side) => diceOf(state, side).inHand > 0);
  const canDraw = mustGiveFirst && !question(state, step) && next(state).kind !== "empty";
  const children = [
    make("h3", {}, battle.rules.play.dice || "The bag"),
    make("ul", { className: "working" }, ...sideNumbers.map((side) => sideLine(state, side))),
    drawn.length > 0 && small(`Drawn so far: ${drawn.join(", ")}.`),
    ...contents(state).held.map(({ power, dice }) =>
      small(`${power.name} holds ${dice.length} of these outside the bag.`),
    ),
    ...powers,
    canDraw && row(Object.assign(drawButton(step, ""), { textContent: "Draw the next die anyway" })),
  ];
  return make("section", { className: "card stack" }, ...present(children));
}
