// @ts-check
// The score with its working, the objectives, and the secret ones.
import { all, byId, closest, make } from "../dom.js";
import { battle, scenario } from "./battle.js";
import { addOrCheck, showEnding, stageOf } from "./ending.js";
import { follow, log, score } from "./log.js";
import { rolled } from "./run/dice.js";
import { sideOf } from "./units.js";

const boards = all(".scores > [data-side]");

/** @param {number} points */
const signed = (points) => (points > 0 ? `+${points}` : `${points}`);

/**
 * It stays folded, as one phone may be passed between two players.
 * @type {(side: number, at: number, card: SecretCard | undefined, isDrawn: boolean) => HTMLElement}
 */
function secret(side, at, card, isDrawn) {
  const { isMine } = battle.sides[side];
  const tick = (/** @type {string} */ key, /** @type {string} */ words) => {
    const checked = Boolean(log.state().values[`${side} ${key} ${at}`]);
    const box = make("input", { type: "checkbox", disabled: isDrawn && !isMine, checked });
    box.dataset.key = `${key} ${at}`;
    return make("label", {}, box, ` ${words}`);
  };
  const title = scenario.secrets?.draw === 1 ? "Secret objective" : `Secret objective ${at + 1}`;
  if (!card && isDrawn) return make("p", { className: "secret small" }, `${title}: not revealed`);
  const met = tick("secret", `Met (${signed(scenario.secrets?.points ?? 0)})`);
  if (!card) return make("div", { className: "secret ticks" }, `${title}, on paper`, met);
  const parts = { "Set-up": card.setup, Reveal: card.reveal, Rules: card.rules.join(" "), "Met when": card.victory };
  const lines = Object.entries(parts)
    .filter(([, text]) => text)
    .map(([head, text]) => make("p", { className: "small" }, make("b", {}, `${head}: `), text));
  return make(
    "details",
    { className: "secret" },
    make("summary", {}, isMine ? `${title}: tap to look` : `${title}: ${card.name}`),
    make("b", {}, card.name),
    ...lines,
    make("div", { className: "ticks" }, ...(isMine ? [tick("shown", "Revealed")] : []), met),
  );
}

/** @param {number} side */
function showSecrets(side) {
  const [box] = all("[data-secrets]", boards[side]);
  const cards = Array.from({ length: scenario.secrets?.draw ?? 0 }, (_, at) => log.secrets()[`${side} ${at}`]);
  const shown = JSON.stringify(cards);
  if (box.dataset.shown === shown) return;
  box.replaceChildren(...cards.map((card, at) => secret(side, at, card, "drawn" in box.dataset)));
  box.dataset.shown = shown;
}

/** @param {State} state */
function showMap(state) {
  const [first, second] = boards.map((board, side) => {
    const chosen = board.querySelector('[data-key="option"]');
    return chosen instanceof HTMLSelectElement ? chosen.value : `${state.values[`${side} option`]}`;
  });
  const map = scenario.deployments[first]?.[second];
  for (const figure of all("[data-map]")) figure.hidden = Boolean(map) && figure.dataset.map !== map;
}

function show() {
  const state = log.state();
  const { sides, verdict, isOver, unsettled } = score.of(state);
  const stage = stageOf(state);
  // Where units score by how they stand, a total before the first loss is only the lists' prices.
  const isEarly = battle.scoresTheEnd && stage === "playing" && !Object.values(state.sums).some(Boolean);
  byId("result").textContent = isEarly ? "The missions are scored at the end of the game." : verdict;
  byId("result").className = isOver && !unsettled.length ? "note success" : "note";
  byId("result").hidden = stage === "checking";
  Object.assign(byId("unsettled"), { hidden: !unsettled.length, textContent: unsettled.join(" ") });
  for (const side of sides) {
    const part = (/** @type {string} */ name) => all(`[data-${name}]`, boards[side.at])[0];
    /** @type {{label: string, points: number}[]} */
    const lines = isEarly ? [] : side.lines;
    part("total").textContent = isEarly ? "–" : side.total;
    part("mission").textContent = scenario.level ? `Mission: ${side.mission.name}` : "";
    part("lines").replaceChildren(
      ...lines.map(({ label, points }) => make("li", {}, make("span", {}, label), make("b", {}, signed(points)))),
    );
    part("split").hidden =
      !side.mission.split || !side.pieces.length || state.turn > 1 || `${side.at} split` in state.values;
    for (const claim of all("[data-claim]", boards[side.at])) {
      all("output", claim)[0].textContent = side.claims[claim.dataset.claim ?? ""];
    }
    for (const box of boards[side.at].querySelectorAll("input")) {
      const [what, objective] = box.dataset.key?.split(" ") ?? [];
      if (what !== "claim") continue;
      box.disabled = side.earned.includes(objective);
      box.checked ||= box.disabled;
    }
    showSecrets(side.at);
  }
  const missions = sides.map((/** @type {{missionId: string}} */ side) => side.missionId);
  for (const about of all("[data-about]")) about.hidden = !missions.includes(about.dataset.about);
  showMap(state);
}

/** @param {number} side The units in reserve are one group and the rest the other; a roll says which starts. */
function split(side) {
  /** @type {{units: {id: string, area: string}[], mission: {split: number}, name: string}} */
  const { units, mission, name } = score.of(log.state()).sides[side];
  const apart = units.filter((unit) => unit.area === "reserve").length;
  const least = Math.ceil(units.length / mission.split);
  if (Math.min(apart, units.length - apart) < Math.min(least, Math.floor(units.length / 2))) {
    const size = `Each group needs at least ${least} of the ${units.length} units.`;
    return alert(`First set one group to “In reserve”, inside each of its rows. ${size}`);
  }
  const swaps = rolled(2, `split ${side}`) === 1;
  const placeOf = (/** @type {string} */ area) => ((area === "reserve") === swaps ? "" : "reserve");
  log.add(
    swaps ? `${name} rolled: the groups change places` : `${name} rolled: the groups stay as they are`,
    ["set", `${side} split`, true],
    ...units.map((unit) => /** @type {Draft} */ (["set", `${side} ${unit.id} area`, placeOf(unit.area)])),
  );
}

/**
 * Each step of a count is a mark of its own, so that a phone that has seen fewer cannot lower it.
 * @type {(side: number, id: string, isUp: boolean) => void}
 */
function count(side, id, isUp) {
  const { name, most } = scenario.objectives[id];
  /** @type {boolean[]} */
  const steps = score.steps(log.state(), `${side} claim ${id}`, most);
  const at = isUp ? steps.indexOf(false) : steps.lastIndexOf(true);
  const label = `${battle.sides[side].name}: ${name}, ${steps.filter(Boolean).length + (isUp ? 1 : -1)}`;
  if (at >= 0) addOrCheck(label, ["set", `${side} claim ${id} ${at + 1}`, isUp]);
}

byId("score").addEventListener("click", (event) => {
  const button = closest(event, "[data-split], [data-count]");
  const id = closest(event, "[data-claim]")?.dataset.claim;
  if (button && id) count(sideOf(button), id, Number(button.dataset.count) > 0);
  else if (button) split(sideOf(button));
});
follow(show);
showEnding();
