// @ts-check
// What a tap in a side's rows or score card marks.
import { all, byId, closest } from "../dom.js";
import { openDamage } from "./attack/dialog.js";
import { battle, conditions } from "./battle.js";
import { countOf, setTo } from "./conditions.js";
import { addOrCheck } from "./ending.js";
import { random } from "./kept.js";
import { log } from "./log.js";
import { offerActions } from "./run/actions.js";
import { leftToLose, statusOf, wounding } from "./status.js";
import { keyOfInput, pieceOf, sideOf } from "./units.js";

const MIS_TAP = 5000;

/**
 * A squad's own buttons are for its commonest models. When it matters which is meant, the squad opens.
 * @type {(button: HTMLElement, piece: Piece, step: number) => Tracker | undefined}
 */
function trackerFor(button, piece, step) {
  const id = button.closest(".tracker")?.getAttribute("data-id");
  if (id) return piece.trackers.find((tracker) => tracker.id === id);
  const [common] = piece.trackers.filter((tracker) => tracker.models).sort((a, b) => b.most - a.most);
  const lost = common && statusOf(log.state(), piece, common).lost + step;
  if (common && (piece.trackers.length === 1 || (lost >= 0 && lost <= common.most))) return common;
  button.closest(".head")?.querySelector("details")?.setAttribute("open", "");
}

/** @param {HTMLElement} button */
function wound(button) {
  const [state, piece, step] = [log.state(), pieceOf(button), Number(button.dataset.step)];
  const tracker = trackerFor(button, piece, step);
  if (!tracker) return;
  const status = statusOf(state, piece, tracker);
  const isSpent = status.full > 0 && leftToLose(status) < 1 && !(piece.recycles && tracker.models);
  if (step < 0 ? status.lost < 1 : isSpent) return;
  const drafts = wounding(state, piece, tracker, step);
  // A + straight after a − mends a mis-tap, which must leave no lasting state.
  const [last, ...more] = log.lastOwn();
  const isMisTap =
    last?.key === drafts[0][1] && last.label.endsWith(" −1") && !last.once && Date.now() - last.at < MIS_TAP;
  if (step < 0 && isMisTap) return log.takeBack([last, ...more]);
  log.add(`${battle.sides[piece.side].name}: ${piece.name} ${step > 0 ? "−1" : "+1"}`, ...drafts);
}

/** @param {HTMLInputElement} input Gives the other boxes that cannot be ticked with it. */
function rivalsOf(input) {
  if (!input.checked) return [];
  const contested = `[data-contested][data-key="${CSS.escape(input.dataset.key ?? "")}"]:checked`;
  const picks = input.matches("[data-single]") && input.closest("details");
  return (picks ? all("[data-single]:checked", picks) : all(contested)).filter((other) => other !== input);
}

/** @param {HTMLInputElement} input */
function mark(input) {
  const state = log.state();
  const isNumber = input.type === "number" || "number" in input.dataset;
  const typed = isNumber ? Math.trunc(Number(input.value)) : input.value;
  const value = input.type === "checkbox" ? input.checked : typed;
  const what = (input.ariaLabel ?? input.labels?.[0].textContent ?? "").trim();
  const whose = battle.sides[sideOf(input)].name;
  addOrCheck(
    `${what.startsWith(whose) ? "" : `${whose}: `}${what}${value === false ? " (unticked)" : ""}`,
    ["set", keyOfInput(input, state), value],
    ...rivalsOf(input).map((other) => /** @type {Draft} */ (["set", keyOfInput(other, state), false])),
  );
}

/** @type {(control: HTMLElement, step: number) => void} */
function changeCondition(control, step) {
  const [state, piece, id] = [log.state(), pieceOf(control), /** @type {HTMLSelectElement} */ (control).value];
  control.parentElement?.removeAttribute("data-shown");
  const label = `${piece.name}: ${conditions[id].name}${step < 0 ? " (removed)" : ""}`;
  log.add(label, ...setTo(state, piece, id, countOf(state, piece, id) + step));
}

/** @type {(form: HTMLFormElement, isDead: boolean) => void} */
function addTyped(form, isDead) {
  const typed = new FormData(form);
  const [name, size] = [`${typed.get("name")}`.trim() || "Unit", Number(typed.get("size"))];
  const unit = `${sideOf(form)} new-${random()}`;
  log.add(
    `Typed ${name}`,
    ["set", `${unit} unit`, [name, Number(typed.get("worth")), size]],
    ["add", `${unit} lost`, isDead ? size : 0],
  );
  form.reset();
}

const play = byId("play");
play.addEventListener("click", (event) => {
  const target = closest(event, ".army :is(button, input)");
  if (!target) return;
  if (target.dataset.step) wound(target);
  else if (target.matches("[data-damage]")) openDamage(pieceOf(target));
  else if (target.matches("[data-conditions] > button")) changeCondition(target, -1);
  else if (target.matches("[data-dismiss]")) {
    const { name, added = "" } = pieceOf(target);
    log.add(`Removed ${name}`, ["set", added, ""]);
  } else if (target.matches("[data-each-turn]") && offerActions(pieceOf(target), target.matches("[data-special]"))) {
    event.preventDefault();
  }
});
play.addEventListener("input", (event) => {
  const target = /** @type {HTMLInputElement} */ (event.target);
  if (target.dataset.key && target.validity.valid) mark(target);
  else if (target.matches("[data-conditions] > select") && target.value) changeCondition(target, 1);
});
play.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!form.matches("[data-arrives], [data-types]")) return;
  event.preventDefault();
  if (form.matches("[data-types]")) return addTyped(form, event.submitter?.getAttribute("name") === "dead");
  const chosen = form.querySelector("select")?.selectedOptions[0];
  if (chosen)
    log.add(`${chosen.textContent} arrives`, ["set", `${sideOf(form)} new-${random()} arrives`, chosen.value]);
});
