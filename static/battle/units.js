// Each side's rows: wounds, states, conditions and ticks, and the units that arrive or are typed in.
import { all, make } from "../dom.js";
import { battle } from "./battle.js";
import { log, score } from "./log.js";

const MIS_TAP = 5000;
const { conditions } = battle.rules;
const armies = all(".army");
const originals = armies.map((army) => Object.fromEntries(all(".piece", army).map((piece) => [piece.dataset.id, piece.cloneNode(true)])));
const pieces = battle.sides.map((side) => new Map(side.pieces.map((piece) => [piece.id, piece])));
const sideOf = (element) => +element.closest("[data-side]").dataset.side;
const pieceOf = (element) => pieces[sideOf(element)].get(element.closest(".piece").dataset.id);
const keyOf = (input, { turn }) => `${sideOf(input)} ${input.dataset.key}${"eachTurn" in input.dataset ? ` @${turn}` : ""}`;
const conditionKey = (element, id, { turn }) => `${sideOf(element)} ${pieceOf(element).id} is ${id}${conditions[id].each_turn ? ` @${turn}` : ""}`;

/** A copy of a row, under a new id. */
function arrive(side, id, like) {
  const model = pieces[side].get(like) ?? battle.sides[side].arrivals[like.replace("arrival-", "") - 1];
  const row = (originals[side][like] ?? all("template", armies[side]).find((one) => one.dataset.arrival === like)?.content.firstElementChild)?.cloneNode(true);
  if (!model || !row) return;
  const ids = Object.fromEntries([[model.id, id], ...model.trackers.map((tracker, at) => [tracker.id, `${id}-${at}`])]);
  for (const tracker of all(".tracker", row)) tracker.dataset.id = ids[tracker.dataset.id];
  for (const input of all("[data-key]", row)) input.dataset.key = input.dataset.key.replace(/^\S+(?= (order|special|area|closed))/, id).replace(/^\S+/, (old) => ids[old] ?? old);
  row.querySelector("[data-dismiss]").hidden = false;
  place(side, row, { ...model, id, worth: 0, costs: [], joins: "", trackers: model.trackers.map((tracker) => ({ ...tracker, id: ids[tracker.id] })) }, "arrives");
}

function addTyped(side, piece) {
  const row = document.getElementById("typed-unit").content.firstElementChild.cloneNode(true);
  row.querySelector(".tracker").dataset.id = piece.id;
  row.querySelector("[data-name]").textContent = `${piece.name} [${piece.worth}]`;
  row.querySelector(".life small").textContent = `/${piece.size}`;
  for (const input of all("[data-key]", row)) input.dataset.key = `${piece.id} area`;
  place(side, row, piece, "unit");
}

function place(side, row, piece, kind) {
  Object.assign(row.dataset, { id: piece.id, added: `${side} ${piece.id} ${kind}` });
  pieces[side].set(piece.id, piece);
  armies[side].querySelector(".pieces").append(row);
}

function placeNewcomers(state) {
  for (const row of all("[data-added]").filter((row) => !state.values[row.dataset.added])) {
    pieces[sideOf(row)].delete(row.dataset.id);
    row.remove();
  }
  for (const [key, like] of Object.entries(state.values)) {
    const [side, id, kind] = key.split(" ");
    if (kind === "arrives" && typeof like === "string" && like && pieces[side] && !pieces[side].has(id)) arrive(+side, id, like);
  }
  pieces.forEach((known, side) => score.typedPieces(state, side).forEach((piece) => known.has(piece.id) || addTyped(side, piece)));
}

/** The most that each model has lost at any time, by the marks that stand. */
function worstLosses() {
  const [now, worst] = [{}, {}];
  for (const { key, value } of log.standing().filter((mark) => mark.kind === "add")) worst[key] = Math.max(worst[key] ?? 0, (now[key] = (now[key] ?? 0) + value));
  return worst;
}

function showStats(row, tracker, on) {
  for (const cell of all("summary > .stats > span", row)) {
    const [label, figure] = cell.children;
    const values = tracker.stats[label.textContent];
    if (!values) continue;
    const printed = (figure.dataset.printed ??= figure.textContent);
    const value = values[on.filter((at) => at in values).join(" ")] ?? printed;
    figure.replaceChildren(value === printed ? value : make("mark", {}, value));
  }
}

/** Gives the names of the states that are on. */
function showTracker(state, row, piece, tracker, dead, worst) {
  const side = sideOf(row);
  const { full, lost, modelsLost } = score.health(state, side, tracker, piece.recycles);
  const isOn = ({ name, health, lasting, fallen, turns }) =>
    (health !== null && full > 0 && full - (lasting ? worst[`${side} ${tracker.id} lost`] ?? 0 : lost) <= health) ||
    state.values[`${side} ${tracker.id} ${name} lasts`] || turns.includes(state.turn) || (fallen.length > 0 && fallen.every((id) => dead.has(id)));
  const effects = modelsLost < (tracker.models ? full : 1) ? tracker.states.filter(isOn) : [];
  row.querySelector("output").value = !full ? (lost ? `−${lost}` : "?") : lost > full ? full - (lost % full) : full - lost;
  row.querySelector("[data-effects]")?.replaceChildren(...effects.map(({ name, text }) => make("p", { className: "note warning" }, `${name}: ${text}`)));
  showStats(row, tracker, effects.map((effect) => tracker.states.indexOf(effect)));
  return [...effects.map((effect) => effect.name), ...(!full && lost ? ["Give its full health"] : [])];
}

function showConditions(state, row) {
  const box = row.querySelector("[data-conditions]");
  const on = box ? Object.keys(conditions).map((id) => [id, score.number(state, conditionKey(row, id, state))]).filter(([, count]) => count > 0) : [];
  const names = on.map(([id, count]) => conditions[id].name + (count > 1 ? ` ×${count}` : ""));
  if (box && Object.keys(conditions).length && row.querySelector("details").open && box.dataset.shown !== `${names}`) {
    const options = Object.entries(conditions).map(([id, { name }]) => make("option", { value: id }, name));
    const chips = on.map(([id], at) => make("button", { type: "button", value: id, className: "chip", title: conditions[id].text, ariaLabel: `Remove ${names[at]}` }, `${names[at]} ✕`));
    const texts = on.map(([id]) => make("small", { className: "wide" }, `${conditions[id].name}: ${conditions[id].text}`));
    box.replaceChildren(make("select", { ariaLabel: "Add a condition" }, make("option", { value: "" }, "Condition…"), ...options), ...chips, ...texts);
    box.dataset.shown = names;
  }
  return names;
}

function show() {
  const [state, worst] = [log.fold(), worstLosses()];
  placeNewcomers(state);
  for (const input of all("[data-key]")) {
    const value = state.values[keyOf(input, state)];
    if (input.type === "checkbox") input.checked = Boolean(value);
    else if (input.matches("select")) input.value = value ?? [...input.options].find((one) => one.defaultSelected || battle.sides[sideOf(input)].options.includes(one.value))?.value ?? input.options[0].value;
    else if (input !== document.activeElement) input.value = value || "";
  }
  armies.forEach((army, side) => {
    const trackers = [...pieces[side].values()].flatMap((piece) => piece.trackers);
    const dead = new Set(trackers.filter((one) => score.health(state, side, one).modelsLost >= (one.models ? one.most : 1)).map((one) => one.id));
    for (const left of all("[data-specials]", army)) left.textContent = left.dataset.specials - all("[data-special]:checked", army).length;
    for (const row of all(".piece", army)) {
      const piece = pieceOf(row);
      const { lost, size, area, isClosed } = score.standing(state, side, piece);
      for (const { keys: [own, ...contents] } of piece.costs) {
        const box = row.querySelector(`[data-key="${CSS.escape(own)}"]`);
        const isSpent = contents.some((key) => score.number(state, `${side} ${key}`));
        if (box) Object.assign(box, { disabled: isSpent, checked: box.checked || isSpent });
      }
      const isAlive = !isClosed && (piece.recycles || lost < size);
      const flags = new Map(all(".tracker", row).map((line, at) => [line, showTracker(state, line, piece, piece.trackers[at], dead, worst)]));
      const strength = lost >= size && isAlive ? `${lost} lost in all` : isAlive && (2 * lost > size ? "Below half" : 2 * lost === size && "At half");
      const place = isAlive && area && row.querySelector('select[data-key$=" area"]')?.selectedOptions[0]?.textContent;
      flags.set(row.firstElementChild, [strength, isClosed && "Closed", place, ...showConditions(state, row), ...(flags.get(row.firstElementChild) ?? [])]);
      for (const [line, words] of flags) line.querySelector("[data-flags]").textContent = words.filter(Boolean).join(" · ");
      if (row.querySelector(".head")) row.querySelector(".head output").value = size - (lost > size ? lost % size : lost);
      row.classList.toggle("out", !isAlive);
      row.classList.toggle("done", !row.querySelector("[data-order]:not(:checked)"));
    }
  });
}

/** A squad's own buttons are for its commonest models. When it matters which is meant, the squad opens. */
function trackerFor(button, piece) {
  const id = button.closest(".tracker")?.dataset.id;
  if (id) return piece.trackers.find((tracker) => tracker.id === id);
  const [common] = piece.trackers.filter((tracker) => tracker.models).sort((a, b) => b.most - a.most);
  const after = common && score.health(log.fold(), sideOf(button), common, piece.recycles).lost + +button.dataset.step;
  if (common && (piece.trackers.length === 1 || (after >= 0 && after <= common.most))) return common;
  button.closest(".head").querySelector("details").open = true;
}

function wound(button) {
  const [state, side, piece] = [log.fold(), sideOf(button), pieceOf(button)];
  const tracker = trackerFor(button, piece);
  if (!tracker) return;
  const [key, step] = [`${side} ${tracker.id} lost`, +button.dataset.step];
  const { full, lost } = score.health(state, side, tracker, piece.recycles);
  if (lost + step < 0 || (full && lost + step > full && !(piece.recycles && tracker.models))) return;
  // A + straight after a − mends a mis-tap, which must leave no lasting state.
  const last = log.lastOwn();
  if (step < 0 && last.length === 1 && last[0].key === key && last[0].value === 1 && Date.now() - last[0].at < MIS_TAP) return log.takeBack(last);
  log.add(`${battle.sides[side].name}: ${piece.name} ${step > 0 ? "−1" : "+1"}`, ["add", key, lost + step - (state.sums[key] ?? 0)]);
}

function mark(input) {
  const state = log.fold();
  const value = input.type === "checkbox" ? input.checked : input.type === "number" || "number" in input.dataset ? Math.trunc(+input.value) : input.value;
  const rivals = !input.checked ? [] : input.matches("[data-single]") ? all("[data-single]:checked", input.closest("details")) : all(`[data-contested][data-key="${CSS.escape(input.dataset.key)}"]:checked`);
  const label = `${battle.sides[sideOf(input)].name}: ${(input.ariaLabel ?? input.labels[0].textContent).trim()}${value === false ? " (unticked)" : ""}`;
  log.add(label, ["set", keyOf(input, state), value], ...rivals.filter((one) => one !== input).map((one) => ["set", keyOf(one, state), false]));
}

function changeCondition(control, step) {
  const [state, id] = [log.fold(), control.value];
  const count = Math.min(score.number(state, conditionKey(control, id, state)) + step, conditions[id].stacks ? 99 : 1);
  delete control.parentElement.dataset.shown;
  log.add(`${pieceOf(control).name}: ${conditions[id].name}`, ["set", conditionKey(control, id, state), count]);
}

const play = document.getElementById("play");
play.addEventListener("click", ({ target }) => {
  if (target.dataset.step) wound(target);
  else if (target.matches("[data-conditions] > button")) changeCondition(target, -1);
  else if ("dismiss" in target.dataset) log.add(`Removed ${pieceOf(target).name}`, ["set", target.closest(".piece").dataset.added, ""]);
});
play.addEventListener("input", ({ target }) => {
  if (target.dataset.key && target.validity.valid) mark(target);
  else if (target.matches("[data-conditions] > select") && target.value) changeCondition(target, 1);
});
play.addEventListener("toggle", ({ target }) => target.open && target.closest(".piece") && showConditions(log.fold(), target.closest(".piece")), true);
play.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!form.matches("[data-arrives], [data-types]")) return;
  event.preventDefault();
  const unit = `${sideOf(form)} new-${log.random()}`;
  if (form.matches("[data-arrives]")) return log.add(`${form[0].selectedOptions[0]?.textContent} arrives`, ["set", `${unit} arrives`, form[0].value]);
  const [name, worth, size] = [form.elements.name.value.trim() || "Unit", +form.elements.worth.value, +form.elements.size.value];
  log.add(`Typed ${name}`, ["set", `${unit} unit`, [name.replace(/\s/g, " "), worth, size]], ["add", `${unit} lost`, submitter.name === "dead" ? size : 0]);
  form.reset();
});
document.addEventListener("log:change", show);
show();
