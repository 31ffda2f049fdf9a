// The bar that is always in view: the turn, the score, the last mark, and the way on or back.
import { byId } from "../dom.js";
import { battle } from "./battle.js";
import { log, score } from "./log.js";

const DOUBLE_TAP = 1200;
const { scenario, play } = battle.rules;
const word = play.turn_word;
let shownTurn = null;
let movedAt = 0;

function leftToAct() {
  const army = document.querySelector(".army.at-hand") ?? document.querySelector(".army");
  const count = army.querySelectorAll(".piece:not(.out) [data-order]:not(:checked)").length;
  return army.querySelector("[data-order]") ? ` · ${count} to act` : "";
}

function show() {
  const state = log.fold();
  const { sides, teams, turns, isOver, verdict, unsettled } = score.of(state);
  if (shownTurn !== null && state.turn > shownTurn) movedAt = Date.now(); // By this phone or another.
  shownTurn = state.turn;
  byId("turn").textContent = isOver ? "Game over" : `${word} ${state.turn}${turns ? ` of ${Math.max(turns, state.turn)}` : ""}${leftToAct()}`;
  const short = (side) => (sides.length > 2 ? side.name.replace(/^Player /, "P").slice(0, 3) : side.name.length > 9 ? side.name.split(" ")[0].slice(0, 9) : side.name);
  const inOrder = [...teams].sort(([a], [b]) => a.at - b.at);
  byId("totals").textContent = inOrder.map((team) => `${team.map(short).join("+")}: ${team.reduce((sum, side) => sum + side.total, 0)}`).join(" · ");
  byId("next-turn").textContent = turns && state.turn >= turns && !rollNeeded() ? "End game" : `Next ${word.toLowerCase()}`;
  byId("latest").textContent = unsettled[0] ?? (isOver ? verdict : log.latest()?.label ?? "");
  byId("next-turn").hidden = byId("end").hidden = isOver;
  byId("take-back").disabled = !log.lastOwn().length;
  const due = sides.filter((side) => side.mission.reserves && state.turn >= side.mission.reserves && side.units.some((unit) => unit.area === "reserve"));
  byId("reminder").hidden = isOver || !due.length;
  byId("reminder").textContent = `Reserves may arrive: ${due.map((side) => side.name).join(", ")}.`;
  if (isOver) byId("roll").close("");
}

function goOn(goesOn, how = "") {
  const { turn } = log.fold();
  if (goesOn) log.add(`${how}${word} ${turn + 1}`, ["set", "turn", turn + 1]);
  else log.add(`${how}The game ends`, ["set", "end", true]);
  if (score.of(log.fold()).isOver) document.querySelector('[data-view="score"]').click();
}

/** The least D6 on which the game goes on, if it hangs on one now. */
function rollNeeded() {
  const state = log.fold();
  const { turns, extraTurn } = score.of(state);
  return scenario.rolls[state.turn] ?? (state.turn === turns ? extraTurn : 0);
}

byId("next-turn").addEventListener("click", () => {
  if (Date.now() - movedAt < DOUBLE_TAP) return;
  if (!rollNeeded()) return goOn(true);
  byId("roll-title").textContent = `On a D6 of ${rollNeeded()} or more, the game goes on`;
  Object.assign(byId("roll"), { returnValue: "", forTurn: shownTurn }).showModal();
});
byId("roll").addEventListener("close", ({ target: { returnValue, forTurn } }) => {
  const die = 1 + Math.floor(Math.random() * 6);
  if (forTurn !== shownTurn) return; // The other phone has rolled meanwhile.
  if (returnValue === "roll") goOn(die >= rollNeeded(), `Rolled a ${die}: `);
  else if (returnValue) goOn(returnValue === "on");
});
byId("take-back").addEventListener("click", () => log.takeBack());
byId("end").addEventListener("click", () => goOn(false));
byId("new-game")?.addEventListener("click", () => {
  if (confirm("Clear this game and start a new one?")) log.clear();
});
for (const name of ["log:change", "view:change"]) document.addEventListener(name, show);
show();
