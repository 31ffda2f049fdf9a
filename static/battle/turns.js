// @ts-check
// The bar that is always in view: the turn, the score, the last mark, and the way on or back.
import { all, byId, make } from "../dom.js";
import { ask, button, close } from "./ask.js";
import { battle, scenario } from "./battle.js";
import { CHECK, stageOf } from "./ending.js";
import { follow, log, score } from "./log.js";
import { rolled } from "./run/dice.js";
import { goTo } from "./run/phases.js";
import { stepStillToCome } from "./run/rolls.js";
import { showView } from "./views.js";

const DOUBLE_TAP = 1200;
const LATE_TAP = 30000;
const word = battle.rules.play.turn_word;
let shownTurn = 0;
let movedAt = 0;
let isAskingForTheRoll = false;

/** @typedef {{at: number, shortName: string, total: number, units: {lost: number, area: string}[]}} Scored */

function leftToAct() {
  const army = all(".army.at-hand")[0];
  if (!army?.querySelector("[data-order]")) return "";
  return ` · ${all(".piece:not(.out) [data-order]:not(:checked)", army).length} to act`;
}

/**
 * Until the end, a game that scores how units stand shows the models lost.
 * @type {(teams: Scored[][], showsLosses: boolean) => HTMLElement[]}
 */
function totals(teams, showsLosses) {
  const figure = (/** @type {Scored} */ side) =>
    showsLosses ? side.units.reduce((sum, unit) => sum + unit.lost, 0) : side.total;
  return teams
    .toSorted(([a], [b]) => a.at - b.at)
    .map((team) => {
      const sum = team.reduce((total, side) => total + figure(side), 0);
      const names = team.map((side) => side.shortName).join(" + ");
      return make("span", {}, showsLosses ? `${names} lost ${sum}` : `${names}: ${sum}`);
    });
}

/** The least D6 on which the game goes on, if it hangs on one now. */
function rollNeeded() {
  const state = log.state();
  const { turns, extraTurn } = score.of(state);
  return scenario.rolls[state.turn] ?? (state.turn === turns ? extraTurn : 0);
}

/** @type {(state: State, isPlaying: boolean) => string} */
function reminder(state, isPlaying) {
  const rolledAfter = isPlaying ? state.turn - 1 : state.turn;
  const die = state.values[`end roll @${rolledAfter}`];
  const outcome = isPlaying ? "The game continues." : "The game ends.";
  /** @type {(Scored & {name: string, mission: {reserves: number}})[]} */
  const sides = isPlaying ? score.of(state).sides : [];
  const due = sides.filter(({ mission: { reserves }, units }) => {
    return reserves && state.turn >= reserves && units.some((unit) => unit.area === "reserve");
  });
  return [
    die ? `The roll after ${word.toLowerCase()} ${rolledAfter} was a ${die}. ${outcome}` : "",
    due.length ? `Reserves may arrive: ${due.map((side) => side.name).join(", ")}.` : "",
  ]
    .join(" ")
    .trim();
}

function show() {
  const state = log.state();
  const { teams, turns, verdict, unsettled } = score.of(state);
  const stage = stageOf(state);
  const isPlaying = stage === "playing";
  if (shownTurn && state.turn > shownTurn) movedAt = Date.now(); // By this phone or another.
  if (isAskingForTheRoll && (state.turn !== shownTurn || !isPlaying)) close();
  shownTurn = state.turn;
  const underWay = `${word} ${state.turn}${turns ? ` of ${Math.max(turns, state.turn)}` : ""}${leftToAct()}`;
  byId("turn").textContent = { playing: underWay, checking: "Check the score", closed: "Game over" }[stage];
  byId("totals").replaceChildren(...totals(teams, battle.scoresTheEnd && isPlaying));
  byId("latest").textContent = unsettled[0] ?? (stage === "closed" ? verdict : (log.all().at(-1)?.label ?? ""));
  const isLast = turns && state.turn >= turns && !rollNeeded();
  Object.assign(byId("next-turn"), {
    hidden: !isPlaying,
    textContent: isLast ? "End game" : `Next ${word.toLowerCase()}`,
  });
  byId("take-back").toggleAttribute("disabled", stage === "closed" || !log.lastOwn().length);
  const words = reminder(state, isPlaying);
  Object.assign(byId("reminder"), { hidden: !words, textContent: words });
}

/** @type {(goesOn: boolean, die?: number) => void} */
function goOn(goesOn, die = 0) {
  const { turn } = log.state();
  /** @type {Draft[]} */
  const roll = die ? [["set", `end roll @${turn}`, die]] : [];
  const how = die ? `Rolled a ${die}: ` : "";
  close();
  if (goesOn) log.add(`${how}${word} ${turn + 1}`, ...roll, ["set", "turn", turn + 1]);
  else log.add(`${how}The game ends`, ...roll, CHECK);
}

function askForTheRoll() {
  const die = rolled(6, `end @${log.state().turn}`);
  ask(
    `On a D6 of ${rollNeeded()} or more, the game continues`,
    button("Roll the die for us", () => goOn(die >= rollNeeded(), die), "primary"),
    button("We rolled: continue the game", () => goOn(true)),
    button("We rolled: end the game", () => goOn(false)),
  );
  isAskingForTheRoll = true;
}

/** Both players may reach for the button, and the second tap comes after the first has been seen. */
function mayBeASecondTap() {
  const marks = log.standing();
  const at = marks.findLastIndex((mark) => mark.key === "turn");
  const isUntouched = marks.at(-1)?.at === marks[at]?.at;
  return at >= 0 && !log.isOwn(marks[at]) && (isUntouched || Date.now() - movedAt < LATE_TAP);
}

function nextTurn() {
  const state = log.state();
  const { turns } = score.of(state);
  if (Date.now() - movedAt < DOUBLE_TAP) return;
  const begun = `Another phone has just begun ${word.toLowerCase()} ${state.turn}. Do you want to end it now?`;
  if (mayBeASecondTap() && !confirm(begun)) return;
  const toCome = stepStillToCome(state);
  if (toCome) {
    goTo(toCome);
    showView("run", { fromTheTop: true });
  } else if (rollNeeded()) {
    askForTheRoll();
  } else {
    goOn(!turns || state.turn < turns);
  }
}

byId("ask").addEventListener("close", () => {
  isAskingForTheRoll = false;
});
byId("next-turn").addEventListener("click", nextTurn);
byId("take-back").addEventListener("click", () => log.takeBack());
document.getElementById("new-game")?.addEventListener("click", () => {
  if (confirm("Clear this game and start a new one?")) log.clear();
});
document.addEventListener("view:change", show);
follow(show);
