// @ts-check
// What a side writes down in secret. The server sends a `hidden` mark to that side alone; `sealed` tells the others
// that there is one, and `note` is its text once it is revealed.
import { make } from "../../dom.js";
import { ask, button, choice, close, present, row, small } from "../ask.js";
import { battle, nameOf, sideNumbers, table } from "../battle.js";
import { log } from "../log.js";
import { isOnTheTable, piecesOf } from "../pieces.js";
import { isOn } from "./parts.js";

const LONGEST = 120;

/** @typedef {{side: number, note: Note, title: string, key: (what: string) => string}} Slip */

/** @type {(state: State) => Slip[]} */
function slipsOf(state) {
  return Object.entries(isOn(state, "notes") ? table.notes : {}).flatMap(([id, note]) => {
    const slip = (/** @type {number} */ side, /** @type {Piece | undefined} */ piece = undefined) => ({
      side,
      note,
      title: `${nameOf(side)}: ${piece ? `${piece.name}. ` : ""}${note.name}`,
      key: (/** @type {string} */ what) => `${side} ${what} ${id}${piece ? ` ${piece.id}` : ""}`,
    });
    if (note.choose === "deployment")
      return Object.keys(battle.rules.options).length ? sideNumbers.map((side) => slip(side)) : [];
    if (!note.units)
      return sideNumbers.filter((side) => battle.sides[side].parts.includes(`note ${id}`)).map((side) => slip(side));
    const pieces = sideNumbers.flatMap((side) => piecesOf(state, side));
    return pieces
      .filter((piece) => piece.parts.includes(`note ${id}`) && isOnTheTable(state, piece))
      .map((piece) => slip(piece.side, piece));
  });
}

/** @type {(state: State, slip: Slip, value: Value) => Piece | undefined} */
const unitIn = (state, { note, side }, value) =>
  note.choose === "unit" ? piecesOf(state, side).find((piece) => piece.id === value) : undefined;

/** @type {(state: State, slip: Slip, value: Value) => string} */
const inWords = (state, slip, value) =>
  unitIn(state, slip, value)?.name ??
  (slip.note.choose === "deployment" ? battle.rules.options[`${value}`] : `${value}`);

/** @param {Slip} slip */
function reveal(slip) {
  const state = log.state();
  const value = state.values[slip.key("hidden")];
  /** @type {Draft[]} */
  const option = slip.note.choose === "deployment" ? [["set", `${slip.side} option`, value]] : [];
  close();
  log.add(
    `${slip.title}: ${inWords(state, slip, value)}`,
    ["set", slip.key("note"), value],
    ["set", slip.key("sealed"), false],
    ...option,
  );
}

/** @type {(slip: Slip, value: string) => void} */
function write(slip, value) {
  close();
  if (!slip.note.secret) return log.add(`${slip.title}: ${value}`, ["set", slip.key("note"), value]);
  log.add(
    `${slip.title}: written in secret`,
    ["set", slip.key("hidden"), value],
    ["set", slip.key("sealed"), true],
    ["set", slip.key("note"), ""],
  );
}

/** @type {(state: State, slip: Slip) => HTMLElement[]} */
function waysToWrite(state, slip) {
  const { side, note } = slip;
  if (note.choose === "deployment") {
    const about = (/** @type {string} */ id) =>
      battle.sides[side].options.includes(id) ? "Your list was built for this." : "";
    return Object.entries(battle.rules.options).map(([id, name]) => choice(name, about(id), () => write(slip, id)));
  }
  if (note.choose === "unit") {
    const sealed = slipsOf(state).filter((one) => one.side === side && state.values[one.key("sealed")]);
    const taken = sealed.map((one) => state.values[one.key("hidden")]);
    const free = piecesOf(state, side).filter(
      (one) => !one.isScenery && isOnTheTable(state, one) && !taken.includes(one.id),
    );
    return free.map((piece) => choice(piece.name, "", () => write(slip, piece.id)));
  }
  const input = make("input", { ariaLabel: note.name, maxLength: LONGEST, required: true, autocomplete: "off" });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    write(slip, input.value.trim());
  };
  return [
    make("form", { className: "inline", onsubmit }, input, make("button", { className: "primary" }, "Save the note")),
  ];
}

/** @param {Slip} slip It is read only here, as one phone may be passed between two players. */
function open(slip) {
  const state = log.state();
  const value = state.values[slip.key("sealed")] && state.values[slip.key("hidden")];
  const canReveal = value && slip.note.choose !== "deployment";
  ask(
    slip.title,
    small(slip.note.text),
    value ? make("p", { className: "rolled" }, inWords(state, slip, value)) : null,
    canReveal ? row(button("Reveal the note", () => reveal(slip), "primary")) : null,
    ...waysToWrite(state, slip),
  );
}

/** Each phone reveals its own choice of deployment once it has seen that every side has chosen. */
export function revealTogether() {
  const state = log.state();
  const slips = slipsOf(state).filter(({ note }) => note.choose === "deployment");
  const haveChosen = slips.every(({ key }) => state.values[key("sealed")] || state.values[key("note")]);
  const own = slips.find(({ key }) => state.values[key("sealed")] && state.values[key("hidden")]);
  if (haveChosen && own && !state.values.finished) reveal(own);
}

/** @type {(state: State) => HTMLElement | false} */
export function notesCard(state) {
  const lines = slipsOf(state).map((slip) => {
    const [isSealed, shown] = [state.values[slip.key("sealed")], state.values[slip.key("note")]];
    const isOver = slip.note.choose === "deployment" && shown;
    const unwritten = slip.note.choose === "unit" ? "In the pool." : "Not written yet.";
    const revealed = shown && `${slip.note.secret && !isOver ? "Revealed: " : ""}${inWords(state, slip, shown)}.`;
    const words = isSealed ? "Written in secret." : revealed || unwritten;
    if (isOver || (slip.note.secret && !battle.sides[slip.side].keepsNotes)) {
      return make("p", { className: "small" }, make("b", {}, `${slip.title}. `), words);
    }
    return choice(slip.title, `${words} ${isSealed ? "Tap to look." : "Tap to write."}`, () => open(slip));
  });
  return lines.length > 0 && make("section", { className: "card stack" }, make("h3", {}, "Notes"), ...present(lines));
}
