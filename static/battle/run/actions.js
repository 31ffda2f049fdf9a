// @ts-check
// Asks what a unit does, and marks it with what follows from it.
import { make } from "../../dom.js";
import { ask, button, choice, close, row, small } from "../ask.js";
import { openAttack } from "../attack/dialog.js";
import { battle, conditions, nameOf, table } from "../battle.js";
import { changed, conditionsOf, countOf, endingAt } from "../conditions.js";
import { log } from "../log.js";
import { after } from "../marks.js";
import { figureIn, living, statOf } from "../status.js";
import { isOn } from "./parts.js";
import { belongsIn, stepMark, stepNow, stepsOf, waiting, whyNot } from "./phases.js";
import { isDue, offers, openRoll } from "./rolls.js";
import { actionsIn, isDone, OVER, slotsOf, takenBy, takenWords } from "./slots.js";

const FACES = "⚀⚁⚂⚃⚄⚅";
const LONGEST = 115; // A mark's value is short.

/** @type {(state: State, piece: Piece, phase: Phase) => number | null} Null where no card gives the stat. */
function pointsOf(state, piece, { points }) {
  const [status] = living(state, piece);
  return typeof points === "number" ? points : figureIn(status ? statOf(status, points) : "");
}

/** @param {string[]} ids */
const costOf = (ids) => ids.reduce((sum, id) => sum + table.actions[id].cost, 0);

/** @type {(state: State, piece: Piece, id: string) => Draft[]} The first action of a turn ends the steps before it. */
function movingOn(state, piece, id) {
  const step = stepsOf(state).find((one) => one.id === id && (one.side ?? piece.side) === piece.side);
  return step && !stepNow(state)?.phase.order ? [stepMark(state, step)] : [];
}

/** @type {(piece: Piece, id: string, slot: string, actionId?: string) => void} With no action, it has finished. */
function take(piece, id, slot, actionId) {
  const state = log.state();
  const action = actionId ? table.actions[actionId] : undefined;
  const ids = [...actionsIn(state.values[slot]), ...(actionId ? [actionId] : [])];
  const isOver =
    !action ||
    isDone(state.values[slot]) ||
    costOf(ids) >= (pointsOf(state, piece, table.phases[id]) ?? 99) ||
    ids.join(" ").length > 90;
  const ended = [
    ...(action ? endingAt(state, piece, "next-action", "next-attack") : []),
    ...(isOver ? endingAt(state, piece, "activation-ends") : []),
  ];
  log.add(
    `${nameOf(piece.side)}: ${piece.name}, ${action?.name ?? "done"}`,
    ["set", slot, [ids.join(" ").slice(0, LONGEST), isOver ? OVER : ""].join(" ").trim()],
    ...ended,
    ...(action ? changed(after(state, ended), piece, action) : []),
    ...movingOn(state, piece, id),
  );
  const isOut = () => !belongsIn(log.state(), piece, id) || whyNot(log.state(), piece, id);
  const goOn = () => (isOver || isOut() ? close() : chooseAction(piece, id));
  if (action?.attack.length && isOn(state, "attacks")) openAttack(piece, action.attack, [actionId ?? ""], goOn);
  else if (action && Object.hasOwn(table.rolls, action.roll) && isOn(state, "rolls"))
    openRoll(action.roll, piece, goOn);
  else goOn();
}

/** @type {(state: State, piece: Piece, id: string, slot: string) => [string, Action][]} */
function actionsFor(state, piece, id, slot) {
  const [opening, isFirst] = [table.phases[id].opens_with, !costOf(actionsIn(state.values[slot]))];
  const limits = conditionsOf(state, piece).map(([name]) => conditions[name].allows);
  const own = Object.entries(table.actions).filter(([actionId, { phases, needs }]) => {
    const isAllowed = limits.every((allows) => !allows.length || allows.includes(actionId));
    const hasMeans = !needs || countOf(state, piece, needs) > 0;
    return phases.includes(id) && piece.parts.includes(`action ${actionId}`) && hasMeans && isAllowed;
  });
  const mustOpen = isFirst && own.some(([actionId]) => opening.includes(actionId));
  // One that costs nothing can be marked at any time, even afterwards.
  return own.filter(([actionId, { cost }]) => {
    if (!cost) return !actionsIn(state.values[slot]).includes(actionId);
    return !isDone(state.values[slot]) && opening.includes(actionId) === mustOpen;
  });
}

/** @type {(state: State, piece: Piece, id: string, slot: string) => HTMLElement[]} */
function actionButtons(state, piece, id, slot) {
  const phase = table.phases[id];
  const left = Math.max(0, (pointsOf(state, piece, phase) ?? 99) - costOf(actionsIn(state.values[slot])));
  const had = phase.distinct ? takenBy(state, piece).map((one) => table.actions[one].face || one) : [];
  return actionsFor(state, piece, id, slot).map(([actionId, { name, text, face, cost }]) => {
    const die = face && !phase.special ? `${FACES[face - 1] ?? face} ` : "";
    const price = typeof phase.points === "string" ? ` (${cost} ${phase.points})` : "";
    const isRepeat = had.includes(face || actionId);
    const control = choice(`${die}${name}${price}`, isRepeat ? "It has had this order." : text, () => {
      take(piece, id, slot, actionId);
    });
    return Object.assign(control, { disabled: isRepeat || cost > left });
  });
}

/** @type {(piece: Piece, id: string) => void} */
function chooseAction(piece, id) {
  const [state, phase] = [log.state(), table.phases[id]];
  const slots = slotsOf(state, piece, phase.special);
  const slot = slots.find((key) => !isDone(state.values[key]));
  const last = slots.findLast((key) => state.values[key]);
  const [reason, taken, points] = [whyNot(state, piece, id), takenWords(state, piece), pointsOf(state, piece, phase)];
  const unit = typeof phase.points === "string" ? phase.points : "actions";
  const left = slot && points !== null && phase.points !== 1 && points - costOf(actionsIn(state.values[slot]));
  const due = offers(state, id).filter(
    (offer) => isDue(offer) && offer.piece?.id === piece.id && offer.piece.side === piece.side,
  );
  const clear = () => {
    log.add(`${piece.name} has not acted`, ["set", last ?? "", false]);
    close();
  };
  ask(
    `${piece.name}: ${phase.special ? battle.rules.play.special : phase.name}`,
    reason && make("p", { className: "note warning" }, `It cannot act. ${reason}`),
    small(
      [taken && `So far: ${taken}.`, typeof left === "number" && `${unit} left: ${left} of ${points}.`]
        .filter(Boolean)
        .join(" ")
        .replace(/(^|\. )a/, "$1A"),
    ),
    ...due.map(({ id: roll }) => {
      const { name, text } = table.rolls[roll];
      return Object.assign(
        choice(`To roll: ${name}`, text, () => openRoll(roll, piece, () => chooseAction(piece, id))),
        { className: "option note warning" },
      );
    }),
    ...(reason ? [] : actionButtons(state, piece, id, slot ?? slots[slots.length - 1])),
    row(slot && button("Mark as done", () => take(piece, id, slot)), last && button("Undo its action", clear)),
  );
}

/** @type {(side: number, id: string) => void} */
export function chooseUnit(side, id) {
  const state = log.state();
  const units = waiting(state, side, id).map((piece) => {
    const about = takenWords(state, piece) || (piece.trackers.length === 1 ? piece.trackers[0].gear : "");
    return choice(piece.name, about, () => chooseAction(piece, id));
  });
  ask(`${battle.sides[side].name}: who acts?`, ...units, !units.length && small("None of these units can act now."));
}

/**
 * For a tap on a unit's tick. Gives false where it is only a tick.
 * @type {(piece: Piece, isSpecial: boolean) => boolean}
 */
export function offerActions(piece, isSpecial) {
  const state = log.state();
  const now = stepNow(state);
  const wantsSpecial = isSpecial || Boolean(now?.phase.special && piece.special);
  const fits = (/** @type {string} */ id) =>
    table.phases[id].order && table.phases[id].special === wantsSpecial && belongsIn(state, piece, id);
  const id = [...(now ? [now.id] : []), ...Object.keys(table.phases)].find(fits);
  if (id && isOn(state, "actions")) chooseAction(piece, id);
  return Boolean(id) && isOn(state, "actions");
}
