// @ts-check
// The end of a game: a check of what scores, the players' agreement, and opening it again.
import { all, byId, make } from "../dom.js";
import { present, small } from "./ask.js";
import { battle, scenario } from "./battle.js";
import { follow, log, score } from "./log.js";
import { after, FINISHED } from "./marks.js";
import { showView } from "./views.js";

/** @type {Draft[]} */
const AGREED = [
  ["set", "end", true],
  ["set", "placed", true],
  ["set", "checking", false],
];
/** @type {Draft} */
export const CHECK = ["set", "checking", true];
let lastStage = "playing";

/** @param {State} state A game that was ended without the check is closed too, unless something is unsettled. */
export function stageOf(state) {
  if (state.values[FINISHED]) return "closed";
  const { isOver, unsettled } = score.of(state);
  if (state.values.checking || (isOver && unsettled.length)) return "checking";
  return isOver ? "closed" : "playing";
}

/**
 * A tap that ends the game leads to the check.
 * @param {string} label
 * @param {Draft[]} drafts
 */
export function addOrCheck(label, ...drafts) {
  const ends = score.of(after(log.state(), drafts)).isOver;
  log.add(label, ...drafts, ...(ends ? [CHECK] : []));
}

/** @param {State} state */
function totalsIn(state) {
  const { sides } = score.of(state);
  return sides.map((/** @type {{total: number}} */ side) => side.total).join(" to ");
}

/** @param {State} state Each survivor's own control, copied from its row. */
function askPlaces(state) {
  const { sides, placesMatter } = score.of(state);
  /** @type {{key: string, side: number, label: string}[]} */
  const survivors = [];
  for (const side of placesMatter ? sides : []) {
    for (const unit of side.units.filter(score.isAlive)) {
      survivors.push({ key: `${unit.id} area`, side: side.at, label: `${side.shortName}: ${unit.name}` });
    }
  }
  const [list, shown] = [byId("survivors"), JSON.stringify(survivors)];
  byId("places").hidden = !survivors.length;
  if (list.dataset.shown === shown) return;
  list.dataset.shown = shown;
  const rows = survivors.map(({ key, side, label }) => {
    const own = /** @type {HTMLSelectElement} */ (all(`#side-${side} [data-key="${CSS.escape(key)}"]`)[0]);
    const row = make("label", { className: "claim" }, label, Object.assign(own.cloneNode(true), { value: own.value }));
    row.dataset.side = `${side}`;
    return row;
  });
  list.replaceChildren(...rows);
}

/** @param {State} state */
function showCheck(state) {
  const { verdict, unsettled } = score.of(after(state, AGREED));
  const doubled = battle.sides.filter((side, at) => side.hasList && score.typedPieces(state, at).length);
  const points = [
    all('.scores :is([data-claim], [data-key^="claim "])').length > 0 && "Tick each objective that was met, below.",
    scenario.secrets && "Each player ticks the secret objectives that they met.",
    ...doubled.map((side) => `${side.name} has a list and typed units, and both count.`),
  ];
  byId("to-check").replaceChildren(...present(points).map((words) => make("li", {}, words)));
  byId("would-be").textContent = `${verdict}. The score is ${totalsIn(after(state, AGREED))}.`;
  byId("agree").toggleAttribute("disabled", unsettled.length > 0);
  askPlaces(state);
}

/** @param {State} state */
function showClosed(state) {
  const [agreed, late] = [
    state.values[FINISHED],
    new Set(log.late().flatMap(({ key, at }) => (key === CHECK[1] ? [] : [at]))),
  ];
  for (const mark of log.late()) if (mark.key === FINISHED) late.delete(mark.at); // Both may agree.
  const notes = [
    agreed &&
      agreed !== totalsIn(state) &&
      small(`You agreed on ${agreed}. Since then, earlier changes have arrived from another phone.`),
    late.size > 0 && small(`Changes made after the end: ${late.size}. They count only if you open the game again.`),
  ];
  byId("since-the-end").replaceChildren(...present(notes.map((note) => note || null)));
}

/** Takes back whatever ended it. */
function playOn() {
  const state = log.state();
  const { turns, extraTurn } = score.of(state);
  const last = turns ? turns + Number(extraTurn > 0) : Number.POSITIVE_INFINITY;
  const beyond = log.standing().filter(({ key, value }) => key === "turn" && Number(value) > last);
  const ending = Object.keys(state.values).filter((key) => {
    const [, what, objective] = key.split(" ");
    return what === "claim" && scenario.objectives[objective]?.ends;
  });
  log.add(
    "The game goes on",
    ...["checking", "end", "placed", ...ending].map((key) => /** @type {Draft} */ (["set", key, false])),
    ...beyond.map((mark) => /** @type {Draft} */ (["undo", mark.id])),
  );
}

byId("end").addEventListener("click", () => log.add("Checking the score", CHECK));
byId("play-on").addEventListener("click", playOn);
byId("agree").addEventListener("click", () => {
  log.add("The result is agreed", ...AGREED, ["set", FINISHED, totalsIn(after(log.state(), AGREED))]);
});
byId("reopen").addEventListener("click", () => {
  if (!confirm("Open this game again? It has no result until you end it again.")) return;
  log.add("The game is open again", ["set", FINISHED, false], CHECK);
});

/** It runs after the rows are drawn, since it copies from them. */
export function showEnding() {
  follow(() => {
    const state = log.state();
    const stage = stageOf(state);
    byId("check").hidden = stage !== "checking";
    byId("closed").hidden = stage !== "closed";
    byId("end").hidden = stage !== "playing";
    for (const controls of all("#play fieldset")) controls.toggleAttribute("disabled", stage === "closed");
    if (stage === "closed") showClosed(state);
    if (stage === "checking") showCheck(state);
    if (stage !== "playing" && stage !== lastStage) showView("score", { fromTheTop: true });
    lastStage = stage;
  });
}
