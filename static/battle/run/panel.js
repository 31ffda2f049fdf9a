// @ts-check
// The Turn tab, and the strip above the bar that says what comes next.
import { all, byId, make } from "../../dom.js";
import { button, choice, present, redraw, row, small, tick } from "../ask.js";
import { chooseAttacker } from "../attack/dialog.js";
import { battle, nameOf, scenario, sideNumbers, table } from "../battle.js";
import { stageOf } from "../ending.js";
import { follow, log, score } from "../log.js";
import { everyPiece, isInReserve, isOnTheTable, keyOf } from "../pieces.js";
import { showView } from "../views.js";
import { chooseUnit } from "./actions.js";
import { bagAsks, bagCard } from "./bag-panel.js";
import { notesCard, revealTogether } from "./notes.js";
import { isOn, parts } from "./parts.js";
import {
  firstKey,
  goTo,
  laterSteps,
  orderIn,
  remindersIn,
  sidesIn,
  stepNow,
  stepsOf,
  waiting,
  whoseGo,
} from "./phases.js";
import { isDue, offers, rollsCard, titleOf } from "./rolls.js";

const IN_THE_STRIP = 2; // More buttons than this are offered in the tab.

/** @type {(state: State, id: string) => Ask | null} */
function askWhoBegins(state, id) {
  const { first } = table.phases[id];
  const able = sidesIn(state, id).filter(
    (side) => first === "game" || !battle.sides[side].hasList || waiting(state, side, id).length,
  );
  if (orderIn(state, id) || first === "last-drawn" || able.length < 2) return null;
  const buttons = sideNumbers.map((side) => {
    const level =
      first === "game" && scenario.level && battle.sides[side].level ? ` (level ${battle.sides[side].level})` : "";
    return button(nameOf(side) + level, () =>
      log.add(`${nameOf(side)} goes first`, ["set", firstKey(state, id), side]),
    );
  });
  return { words: "Who goes first?", buttons };
}

/** @type {(state: State, step: Step) => Ask | null} */
function askWhoActs(state, step) {
  const side = whoseGo(state, step);
  if (side !== undefined && !battle.sides[side].hasList) return { words: `${nameOf(side)} acts.`, buttons: [] };
  const count = side === undefined ? 0 : waiting(state, side, step.id).length;
  if (side === undefined || !count) return null;
  const buttons = isOn(state, "actions") ? [button("Pick a unit", () => chooseUnit(side, step.id), "primary")] : [];
  const isKnown = step.side !== null || battle.sides.every((one) => one.hasList);
  return {
    words: isKnown ? `${nameOf(side)} acts. Units ready: ${count}.` : `Your units that can act: ${count}.`,
    buttons,
  };
}

/** @type {(state: State, step: Step) => Ask} */
function whatComesNext(state, step) {
  const { order } = step.phase;
  const [following] = isOn(state, "phases") ? laterSteps(state) : [];
  const onward = following ? [button(`${following.name} ›`, () => goTo(following), "primary")] : [];
  let asked = null;
  if (order === "bag" && isOn(state, "bag")) asked = bagAsks(state, step);
  else if (order && order !== "bag" && isOn(state, "phases"))
    asked = askWhoBegins(state, step.id) ?? askWhoActs(state, step);
  const isOpen =
    !order || sideNumbers.some((side) => (step.side ?? side) === side && waiting(state, side, step.id).length);
  const words = isOpen ? step.name : `${step.side === null ? step.name : step.phase.name}: all have acted.`;
  const canGoOn = !asked?.buttons.length && !asked?.words.endsWith("?");
  return {
    words: asked?.words ?? (isOn(state, "phases") ? words : ""),
    buttons: canGoOn ? onward : (asked?.buttons ?? []),
  };
}

/** @type {(state: State, now: Step) => HTMLElement} */
function phaseCard(state, now) {
  const steps = stepsOf(state).map((step) => {
    return Object.assign(
      button(step.name, () => goTo(step)),
      { ariaCurrent: step.key === now.key ? "step" : null },
    );
  });
  const { words, buttons } = whatComesNext(state, now);
  const others = now.phase.order === "alternate" && isOn(state, "actions") ? sideNumbers : [];
  const able = others.map((side) => [nameOf(side), waiting(state, side, now.id).map((piece) => piece.name)]);
  const due = remindersIn(state, now.id).map(({ piece, condition }) => {
    const title = make("b", {}, `${nameOf(piece.side)}: ${piece.name}. ${condition.name}: `);
    return make("p", { className: "note warning" }, title, condition.text);
  });
  const children = [
    isOn(state, "phases") && make("nav", { className: "steps", ariaLabel: "Phases" }, ...steps),
    isOn(state, "phases") && small(now.phase.text),
    ...due,
    ...able.map(
      ([name, units]) => now.phase.special && small(`${name} may choose: ${[units].flat().join(", ") || "nobody"}.`),
    ),
    buttons.length > IN_THE_STRIP && make("p", {}, make("b", {}, words)),
    buttons.length > IN_THE_STRIP && row(...buttons),
  ];
  return make("section", { className: "card stack", hidden: !present(children).length }, ...present(children));
}

/** @param {State} state */
function reservesCard(state) {
  const { sides } = score.of(state);
  const held = everyPiece(state).filter((piece) => isInReserve(state, piece) && isOnTheTable(state, piece));
  const lines = held.map((piece) => {
    const from = sides[piece.side].mission.reserves;
    const about =
      state.turn < from
        ? `Most reserves may arrive from ${battle.rules.play.turn_word.toLowerCase()} ${from}.`
        : "Tap when it arrives.";
    return choice(`${nameOf(piece.side)}: ${piece.name}`, about, () =>
      log.add(`${piece.name} arrives`, ["set", keyOf(piece, "area"), ""]),
    );
  });
  return lines.length > 0 && make("section", { className: "card stack" }, make("h3", {}, "Reserves"), ...lines);
}

/** @param {State} state */
function showSwitches(state) {
  const setTo = (/** @type {string[]} */ some, /** @type {boolean} */ on) =>
    log.add(
      on ? `Switched on: ${some.join(", ")}` : `Switched off: ${some.join(", ")}`,
      ...some.map((part) => /** @type {Draft} */ (["set", `off ${part}`, !on])),
    );
  const every = [...parts.keys()];
  const isAnyOn = every.some((part) => isOn(state, part));
  const ticks = [...parts].map(([part, label]) => tick(label, isOn(state, part), (on) => setTo([part], on)));
  redraw(byId("switches"), [
    make("div", { className: "ticks" }, ...ticks),
    row(button(isAnyOn ? "Only keep the score" : "Switch all on", () => setTo(every, !isAnyOn))),
  ]);
}

/** @type {(state: State, step: Step | undefined) => void} */
function showStrip(state, step) {
  const { words, buttons } = step ? whatComesNext(state, step) : { words: "", buttons: [] };
  const due = offers(state).find(isDue);
  const isInTheTab = buttons.length > IN_THE_STRIP || (!buttons.length && words.endsWith("?"));
  const prompt = button("", () => showView("run", { fromTheTop: true }), "state");
  prompt.append(...present([words && make("b", {}, words), due && make("small", {}, `To roll: ${titleOf(due)}`)]));
  const answers = isInTheTab ? [button("Answer", () => showView("run", { fromTheTop: true }), "primary")] : buttons;
  const attack = isOn(state, "attacks") && buttons.length !== IN_THE_STRIP && button("Attack", chooseAttacker);
  byId("strip").hidden = stageOf(state) !== "playing" || !(words || due || attack);
  redraw(byId("strip"), [prompt.childElementCount > 0 && prompt, ...answers, attack]);
}

follow(() => {
  const state = log.state();
  const step = stepNow(state);
  const hasBag = step?.phase.order === "bag" && isOn(state, "bag");
  redraw(byId("running"), [
    step && phaseCard(state, step),
    hasBag && bagCard(state, step),
    rollsCard(state),
    notesCard(state),
    reservesCard(state),
  ]);
  showSwitches(state);
  showStrip(state, step);
  // A choice that is made in secret is not offered in the open too.
  for (const open of all("[data-unless-secret]")) open.hidden = isOn(state, "notes");
  queueMicrotask(revealTogether);
});
