// On a wide screen: the faction's units on the left, and one chosen unit on the right.
import { filterRows } from "../filter.js";
import { queue } from "../queue.js";
import "./page.js";
import { putAnswer } from "./parts.js";
import { taps } from "./taps.js";

const { wide } = queue.page;
const pane = document.getElementById("units-pane");
const SETTLED = 150;
let drawnFor = null;
let timer = null;

const chosen = () => [...document.querySelectorAll(".unit:not(.group)[open]")].filter((unit) => !unit.parentElement.closest(".squad"));

/** It waits for the queue, so that no tap waits for it. */
async function refresh() {
  const revision = queue.page.shown();
  if (!wide.matches || drawnFor === revision || queue.waiting().length) return;
  const answer = await queue.ask(pane.dataset.url).catch(() => null);
  if (!answer?.revision) return;
  await taps.landed();
  drawnFor = revision;
  const aimedAt = pane.querySelector(".choice:hover");
  const top = aimedAt?.getBoundingClientRect().top;
  putAnswer(answer.html);
  filterRows(pane.querySelector("[data-filter]"));
  if (aimedAt?.isConnected) pane.scrollBy(0, aimedAt.getBoundingClientRect().top - top);
}

function refreshSoon() {
  clearTimeout(timer);
  if (wide.matches) timer = setTimeout(refresh, SETTLED);
}

function keepOnly(unit) {
  for (const other of chosen()) other.open = other === unit;
}

document.addEventListener("toggle", ({ target: unit }) => {
  if (!wide.matches || !chosen().includes(unit)) return;
  keepOnly(unit);
}, true);
document.addEventListener("click", ({ target }) => {
  if (wide.matches && target.closest(".unit > summary")) queue.page.closePicker({ keepsFocus: true });
});
wide.addEventListener("change", () => {
  if (wide.matches) keepOnly(chosen()[0]);
  refresh();
});
document.addEventListener("queue:change", refreshSoon);
refresh();
