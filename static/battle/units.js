// @ts-check
// Draws each side's rows as the log has them: health, stats, conditions and ticks, and the units that came later.
import { all, byId, make } from "../dom.js";
import { battle, conditions } from "./battle.js";
import { conditionsOf } from "./conditions.js";
import { follow, log, score } from "./log.js";
import { idsOfCopy, isOnTheTable, original, piecesOf } from "./pieces.js";
import { isDone, takenWords } from "./run/slots.js";
import { statOf, statusOf } from "./status.js";

const armies = all(".army");
const blankRows = armies.map(
  (army) => new Map(all(".piece", army).map((row) => [row.dataset.id, row.cloneNode(true)])),
);

/** @type {(selector: string, within: Element) => HTMLElement} */
const one = (selector, within) => all(selector, within)[0];

/** @param {Element} element */
export const sideOf = (element) => Number(element.closest("[data-side]")?.getAttribute("data-side"));

/** @param {Element} element */
export function pieceOf(element) {
  const id = element.closest(".piece")?.getAttribute("data-id");
  return /** @type {Piece} */ (piecesOf(log.state(), sideOf(element)).find((piece) => piece.id === id));
}

/** @type {(input: HTMLElement, state: State) => string} */
export const keyOfInput = (input, { turn }) =>
  `${sideOf(input)} ${input.dataset.key}${"eachTurn" in input.dataset ? ` @${turn}` : ""}`;

/** @param {Element | null} template */
const copyOf = (template) =>
  /** @type {HTMLElement} */ (/** @type {HTMLTemplateElement} */ (template).content.firstElementChild?.cloneNode(true));

/** @type {(piece: Piece, like: string) => HTMLElement} */
function arrivalRow(piece, like) {
  const blank = /** @type {HTMLElement | undefined} */ (blankRows[piece.side].get(like)?.cloneNode(true));
  const row =
    blank ?? copyOf(all("template", armies[piece.side]).find((each) => each.dataset.arrival === like) ?? null);
  const model = original(piece.side, like);
  const ids = idsOfCopy(model, piece.id);
  for (const tracker of all(".tracker", row)) tracker.dataset.id = ids.get(tracker.dataset.id ?? "");
  for (const input of all("[data-key]", row)) {
    const [owner, what, ...rest] = (input.dataset.key ?? "").split(" ");
    const isThePieces = ["order", "special", "area", "closed"].includes(what);
    input.dataset.key = [isThePieces ? piece.id : (ids.get(owner) ?? piece.id), what, ...rest].join(" ");
  }
  one("[data-dismiss]", row).hidden = false;
  return row;
}

/** @param {Piece} piece */
function typedRow(piece) {
  const row = copyOf(byId("typed-unit"));
  one(".tracker", row).dataset.id = piece.id;
  one("[data-name]", row).textContent = `${piece.name} [${piece.worth}]`;
  for (const input of all("[data-key]", row)) input.dataset.key = `${piece.id} area`;
  return row;
}

/** @type {(army: HTMLElement, pieces: Piece[]) => void} */
function placeNewcomers(army, pieces) {
  const rows = new Map(all("[data-added]", army).map((row) => [row.dataset.added, row]));
  for (const piece of pieces.filter(({ added }) => added && !rows.delete(added))) {
    const row = piece.like ? arrivalRow(piece, piece.like) : typedRow(piece);
    Object.assign(row.dataset, { id: piece.id, added: piece.added });
    nameButtons(row, `${piece.name} (added ${pieces.filter((other) => other.added).indexOf(piece) + 1})`);
    one(".pieces", army).append(row);
  }
  for (const row of rows.values()) row.remove();
}

/** @type {(figure: HTMLElement, status: Status, stat: string) => void} */
function showStat(figure, status, stat) {
  figure.dataset.printed ??= figure.textContent ?? "";
  figure.dataset.shown ??= figure.dataset.printed;
  const { printed } = figure.dataset;
  const value = statOf(status, stat, status.tracker.printed[stat] ?? printed);
  const shown = value === (status.tracker.printed[stat] ?? printed) ? printed : value;
  if (shown !== figure.dataset.shown) figure.replaceChildren(shown === printed ? shown : make("mark", {}, shown));
  figure.dataset.shown = shown;
}

/** @type {(line: HTMLElement, status: Status) => void} */
function showStats(line, status) {
  for (const cell of all(":scope > details > summary > .stats > span", line)) {
    showStat(one("b", cell), status, one("small", cell).textContent ?? "");
  }
  for (const weapons of all(".weapons", line)) {
    const stats = all("[scope=col]", weapons).map((heading) => heading.textContent ?? "");
    for (const cell of weapons.querySelectorAll("td")) {
      const stat = stats[cell.cellIndex];
      if (cell.colSpan === 1 && stat && !(stat in status.tracker.printed)) showStat(cell, status, stat);
    }
  }
}

/** @type {(line: HTMLElement, figure: number, full: number) => void} With no full health, it is what was lost. */
function showHealth(line, figure, full) {
  const [output, name] = [one("output", line), one("[data-step]", line).ariaLabel?.replace(/: one less$/, "")];
  const hasChanged = output.textContent !== "" && output.textContent !== `${figure}`;
  output.textContent = `${figure}`;
  one(".life small", line).textContent = full ? `/${full}` : "lost";
  if (!hasChanged) return;
  byId("health-said").textContent = full ? `${name} has ${figure} of ${full} left.` : `${name} has lost ${figure}.`;
}

/** @type {(row: HTMLElement, name: string) => void} A newcomer must not share its buttons' names with its original. */
function nameButtons(row, name) {
  const [less, more] = all("[data-step]", row);
  less.ariaLabel = `${name}: one less`;
  more.ariaLabel = `${name}: one more`;
  one("[data-damage] .unseen", row).textContent = `Enter damage for ${name}: `;
}

/** @type {(line: HTMLElement, status: Status) => string[]} Gives the words to show beside it. */
function showTracker(line, status) {
  const { full, lost, left, states } = status;
  showHealth(line, full ? left : lost, full);
  const notes = states.map(({ name, text }) => make("p", { className: "note warning" }, `${name}: ${text}`));
  line.querySelector("[data-effects]")?.replaceChildren(...notes);
  showStats(line, status);
  return [...states.map((state) => state.name), ...(!full && lost ? ["Open this row, and enter its full health"] : [])];
}

/** @param {HTMLElement} row Gives their names. The controls are made only for a row that is open. */
function showConditions(row) {
  const on = conditionsOf(log.state(), pieceOf(row));
  const names = on.map(([id, count]) => conditions[id].name + (count > 1 ? ` ×${count}` : ""));
  const box = one("[data-conditions]", row);
  if (!box || !Object.keys(conditions).length || !row.querySelector("details")?.open) return names;
  if (box.dataset.shown === `${names}`) return names;
  const byName = Object.entries(conditions).toSorted(([, a], [, b]) => a.name.localeCompare(b.name));
  const options = byName.map(([id, { name }]) => make("option", { value: id }, name));
  const chip = (/** @type {string} */ id, /** @type {string} */ name) =>
    make("button", { type: "button", value: id, className: "chip", ariaLabel: `Remove ${name}` }, `${name} ✕`);
  box.replaceChildren(
    make("select", { ariaLabel: "Add a condition" }, make("option", { value: "" }, "Condition…"), ...options),
    ...on.map(([id], at) => chip(id, names[at])),
    ...on.map(([id]) => make("small", { className: "wide" }, `${conditions[id].name}: ${conditions[id].text}`)),
  );
  box.dataset.shown = `${names}`;
  return names;
}

/** @param {State} state */
function showInputs(state) {
  for (const input of all("[data-key]")) {
    const value = state.values[keyOfInput(input, state)];
    if (input instanceof HTMLSelectElement) {
      const { options } = battle.sides[sideOf(input)];
      const usual = [...input.options].find((option) => option.defaultSelected || options.includes(option.value));
      input.value = `${value ?? (usual ?? input.options[0]).value}`;
    } else if (input instanceof HTMLInputElement && input.type === "checkbox") {
      const isSlot = "eachTurn" in input.dataset;
      input.checked = isSlot ? isDone(value) : Boolean(value);
      input.indeterminate = Boolean(value) && !input.checked;
    } else if (input instanceof HTMLInputElement && input !== document.activeElement) {
      input.value = `${value || ""}`;
    }
  }
}

/** @type {(state: State, row: HTMLElement, piece: Piece) => void} One bomb spends its whole payload. */
function showSpent(state, row, piece) {
  for (const [own, ...contents] of piece.costs.map((cost) => cost.keys)) {
    const box = row.querySelector(`[data-key="${CSS.escape(own)}"]`);
    const isSpent = contents.some((key) => state.values[`${piece.side} ${key}`]);
    if (box instanceof HTMLInputElement) Object.assign(box, { disabled: isSpent, checked: box.checked || isSpent });
  }
}

/** @type {(lost: number, size: number) => string} */
function strengthOf(lost, size) {
  if (lost >= size) return `${lost} lost in all`;
  if (2 * lost === size) return "At half";
  return 2 * lost > size ? "Below half" : "";
}

/** @type {(state: State, row: HTMLElement, piece: Piece) => void} */
function showPiece(state, row, piece) {
  const { lost, size, area, isClosed } = score.standing(state, piece.side, piece);
  const isThere = isOnTheTable(state, piece);
  const statuses = piece.trackers.map((tracker) => statusOf(state, piece, tracker));
  const flags = new Map(all(".tracker", row).map((line, at) => [line, showTracker(line, statuses[at])]));
  const place = isThere && area && row.querySelector('select[data-key$=" area"] :checked')?.textContent;
  const top = /** @type {HTMLElement} */ (row.firstElementChild);
  const own = [
    takenWords(state, piece),
    isThere && size > 1 ? strengthOf(lost, size) : "",
    isClosed ? "Closed" : "",
    place || "",
  ];
  const marked = showConditions(row).filter((name) => name !== own[0]);
  flags.set(top, [...own, ...marked, ...(flags.get(top) ?? [])]);
  for (const [line, words] of flags) one("[data-flags]", line).textContent = words.filter(Boolean).join(" · ");
  if (top.matches(".head")) {
    showHealth(top, size - (lost > size ? lost % size : lost), size);
    showStats(top, statuses.toSorted((a, b) => b.tracker.most - a.tracker.most)[0]);
  }
  showSpent(state, row, piece);
  row.classList.toggle("out", !isThere);
  row.classList.toggle("done", !row.querySelector("[data-order]:not(:checked)"));
}

follow(() => {
  const state = log.state();
  for (const army of armies) placeNewcomers(army, piecesOf(state, sideOf(army)));
  showInputs(state);
  for (const army of armies) {
    const [side, taken] = [sideOf(army), all("[data-special]:checked", army).length];
    for (const left of all("[data-specials]", army)) left.textContent = `${battle.sides[side].specials - taken}`;
    for (const note of all("[data-doubled]", army)) note.hidden = !score.typedPieces(state, side).length;
    for (const row of all(".piece", army)) showPiece(state, row, pieceOf(row));
  }
});

byId("play").addEventListener(
  "toggle",
  ({ target }) => {
    const row = target instanceof HTMLElement && target.closest(".piece");
    if (row instanceof HTMLElement) showConditions(row);
  },
  true,
);
