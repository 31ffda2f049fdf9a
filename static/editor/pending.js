// @ts-check
// Shows a tap at once, marked as saving: its row, and the total that the server gave for that button. It judges nothing.
import { all, byId, make } from "../dom.js";
import { queue } from "../queue.js";

/** @typedef {{ token: string, home: string, label: string, form: { do?: string } }} Edit */

const home = location.pathname.replace(/edit\/$/, "");
/** @type {{ of?: string, total?: string }} It outlasts the picker that had its button. */
let figure = {};

/** @param {Edit} edit */
const buttonsOf = (edit) => all(`button[name="do"][value="${CSS.escape(edit.form.do ?? "")}"]`);

/** @param {Edit[]} waiting Only the oldest has a figure, as a price may depend on what comes before it. */
function drawTotal([oldest]) {
  const shown = /** @type {HTMLInputElement} */ (byId("seen")).value;
  const button = oldest && buttonsOf(oldest).find((one) => one.closest("form")?.dataset.revision === shown);
  if (button) figure = { of: `${oldest.token} ${shown}`, total: button.dataset.total };
  const known = figure.of === `${oldest?.token} ${shown}` ? figure.total : undefined;
  for (const total of all("[data-spent] > b")) {
    const text = known ?? total.parentElement?.dataset.spent ?? "";
    if (total.textContent !== text) total.textContent = text;
  }
}

/** @param {Edit[]} waiting */
function drawRows(waiting) {
  for (const row of all(".pending")) row.remove();
  const state = queue.trouble ? "Not saved yet" : "Saving…";
  for (const { label } of waiting.filter((edit) => edit.form.do?.startsWith("add|"))) {
    byId("adding").before(make("p", { className: "pending" }, make("b", {}, label), make("small", {}, state)));
  }
}

function drawSteppers() {
  for (const count of all(".stepper > [data-soon]")) delete count.dataset.soon;
  for (const stepper of all(".stepper:has([data-taps])")) {
    const [fewer, count, more] = all(":scope > :is(button, b)", stepper);
    const change = Number(more.dataset.taps ?? 0) - Number(fewer.dataset.taps ?? 0);
    count.dataset.soon = `${Math.max(0, Number(count.textContent) + change)}`;
  }
}

document.addEventListener("queue:change", () => {
  const waiting = queue.waiting().filter((/** @type {Edit} */ edit) => edit.home === home);
  drawTotal(waiting);
  drawRows(waiting);
  drawSteppers();
});
