// The score with its working, the objectives, and the secret ones.
import { make } from "../dom.js";
import { battle } from "./battle.js";
import { log, score } from "./log.js";

const { scenario } = battle.rules;
const boards = [...document.querySelectorAll(".scores > [data-side]")];
const signed = (points) => (points > 0 ? `+${points}` : `${points}`);

/** It stays folded, as one phone may be passed between two players. */
function secret(side, at, card, isDrawn) {
  const tick = (key, words) => {
    const box = make("input", { type: "checkbox", disabled: isDrawn && !side.isMine });
    box.dataset.key = `${key} ${at}`;
    box.checked = Boolean(log.fold().values[`${side.at} ${key} ${at}`]);
    return make("label", {}, box, ` ${words}`);
  };
  const title = `Secret objective${scenario.secrets.draw > 1 ? ` ${at + 1}` : ""}`;
  if (!card && isDrawn) return make("p", { className: "secret small" }, `${title}: not revealed`);
  const met = tick("secret", `Met (${signed(scenario.secrets.points)})`);
  if (!card) return make("div", { className: "secret ticks" }, `${title}, on paper`, met);
  const parts = { "Set-up": card.setup, Reveal: card.reveal, Rules: card.rules.join(" "), "Met when": card.victory };
  const lines = Object.entries(parts).filter(([, text]) => text).map(([head, text]) => make("p", { className: "small" }, make("b", {}, `${head}: `), text));
  const ticks = make("div", { className: "ticks" }, ...(side.isMine ? [tick("shown", "Revealed")] : []), met);
  return make("details", { className: "secret" }, make("summary", {}, side.isMine ? `${title}: tap to look` : `${title}: ${card.name}`), make("b", {}, card.name), ...lines, ticks);
}

function showSecrets(board, side) {
  const box = board.querySelector("[data-secrets]");
  const cards = Array.from({ length: scenario.secrets?.draw ?? 0 }, (_, at) => log.secrets()[`${side.at} ${at}`]);
  const shown = JSON.stringify(cards);
  if (box.dataset.shown !== shown) box.replaceChildren(...cards.map((card, at) => secret(side, at, card, "drawn" in box.dataset)));
  box.dataset.shown = shown;
}

/** Each survivor's own control, copied from its row. */
function askPlaces(sides, isAsked) {
  const [question, list] = [document.getElementById("places"), document.getElementById("survivors")];
  const survivors = isAsked ? sides.flatMap((side) => side.units.filter(score.isAlive).map((unit) => [side, unit])) : [];
  const shown = survivors.map(([side, unit]) => `${side.at} ${unit.id}`).join();
  const appears = isAsked && question.hidden;
  question.hidden = !isAsked;
  if (appears) requestAnimationFrame(() => document.getElementById("result").scrollIntoView({ block: "center" }));
  if (list.dataset.shown === shown) return;
  list.dataset.shown = shown;
  list.replaceChildren(...survivors.map(([side, unit]) => {
    const original = document.querySelector(`#side-${side.at} [data-key="${CSS.escape(unit.id)} area"]`);
    const row = make("label", { className: "claim" }, `${side.name}: ${unit.name}`, Object.assign(original.cloneNode(true), { value: original.value }));
    row.dataset.side = side.at;
    return row;
  }));
}

function show() {
  const state = log.fold();
  const { sides, verdict, isOver, asksPlaces, unsettled } = score.of(state);
  Object.assign(document.getElementById("result"), { textContent: verdict, className: isOver && !unsettled.length ? "note success" : "note" });
  Object.assign(document.getElementById("unsettled"), { hidden: !unsettled.length, textContent: unsettled.join(" ") });
  askPlaces(sides, asksPlaces);
  for (const side of sides) {
    const board = boards[side.at];
    board.querySelector("[data-total]").value = side.total;
    board.querySelector("[data-mission]").textContent = scenario.level ? `Mission: ${side.mission.name}` : "";
    board.querySelector("[data-lines]").replaceChildren(...side.lines.map(({ label, points }) => make("li", {}, make("span", {}, label), make("b", {}, signed(points)))));
    board.querySelector("[data-split]").hidden = !side.mission.split || !side.pieces.length || state.turn > 1;
    for (const claim of board.querySelectorAll("[data-claim]")) claim.querySelector("output").value = score.number(state, `${side.at} claim ${claim.dataset.claim}`);
    for (const box of board.querySelectorAll('[data-key^="claim "]')) {
      box.disabled = side.earned.includes(box.dataset.key.split(" ")[1]);
      box.checked ||= box.disabled;
    }
    showSecrets(board, side);
  }
  for (const about of document.querySelectorAll("[data-about]")) about.hidden = !sides.some((side) => side.missionId === about.dataset.about);
  const [first, second] = boards.map((board) => board.querySelector('[data-key="option"]')?.value);
  const map = scenario.deployments[first]?.[second];
  for (const figure of document.querySelectorAll("[data-map]")) figure.hidden = Boolean(map) && figure.dataset.map !== map;
}

/** The units in reserve are one group and the rest the other; a roll says which starts. */
function split(at) {
  const { units, mission, name } = score.of(log.fold()).sides[at];
  const apart = units.filter((unit) => unit.area === "reserve").length;
  const least = Math.ceil(units.length / mission.split);
  if (Math.min(apart, units.length - apart) < Math.min(least, Math.floor(units.length / 2))) {
    return alert(`First set one group to “In reserve”, inside each of its rows. Each group needs ${least} of the ${units.length} units or more.`);
  }
  const swaps = Math.random() < 0.5;
  const marks = units.map((unit) => ["set", `${at} ${unit.id} area`, (unit.area === "reserve") === swaps ? "" : "reserve"]);
  log.add(`${name} rolled: ${swaps ? "the groups change places" : "the groups stay as they are"}`, ...marks);
}

document.getElementById("score").addEventListener("click", ({ target }) => {
  const at = target.closest("[data-side]")?.dataset.side;
  if ("split" in target.dataset) split(+at);
  if (target.id === "placed") log.add("Every unit’s place is set", ["set", "placed", true]);
  if (!target.dataset.count) return;
  const id = target.closest("[data-claim]").dataset.claim;
  const count = score.number(log.fold(), `${at} claim ${id}`) + Number(target.dataset.count);
  const { name, most } = scenario.objectives[id];
  if (count >= 0 && count <= most) log.add(`${battle.sides[at].name}: ${name}, ${count}`, ["set", `${at} claim ${id}`, count]);
});
document.addEventListener("log:change", show);
show();
