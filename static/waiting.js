// Says, on every page, which edits are not saved yet and which could not be applied.
import { make } from "./dom.js";
import { queue } from "./queue.js";

const SLOW = 3000;
const panel = document.getElementById("waiting");
const part = (name) => panel.querySelector(`[data-part="${name}"]`);
// A page that is not the editor was drawn without these edits.
const missed = queue.waiting().filter((edit) => location.pathname !== `${edit.home}edit/`);
let held = null; // A link or form that waits for the queue.
let isReleasing = false;
let hasTyped = false;
let drawn = "";
let slowTimer = null;

function missedVerdicts() {
  const within = (home) => (location.pathname.startsWith(home) ? "main" : `a[href^="${home}"]`);
  return missed.flatMap(({ home }) => [...document.querySelectorAll(`${within(home)} .verdict`)]);
}

function row(edit, button) {
  const words = make("span", {}, make("b", { textContent: edit.label }));
  if (edit.refusal) words.append(` was not saved. ${edit.refusal} `);
  if (edit.notice) words.append(`: ${edit.notice}`);
  if (edit.text && !edit.notice) words.append(make("q", { textContent: edit.text, tabIndex: 0 }));
  const isElsewhere = edit.draft && location.pathname + location.search !== edit.url;
  if (isElsewhere && edit.refusal) words.append(make("a", { href: edit.url, textContent: "Correct it" }));
  return make("li", {}, words, make("button", { type: "button", textContent: button, onclick: () => queue.drop(edit) }));
}

function headline(count) {
  if (!count) return `${queue.trouble} This is the roster as this device last saw it.`;
  const changes = count === 1 ? "1 change is" : `${count} changes are`;
  const kept = queue.trouble ? `${queue.trouble} This device keeps trying.` : "Still sending…";
  return `${changes} not saved yet. ${kept}`;
}

function draw() {
  const waiting = queue.waiting().filter((edit, at, all) => !edit.run || edit.run !== all[at + 1]?.run);
  const told = queue.all().filter((edit) => edit.refusal || edit.notice);
  const untilSlow = queue.waiting()[0]?.at + SLOW - Date.now();
  clearTimeout(slowTimer);
  if (untilSlow > 0) slowTimer = setTimeout(draw, untilSlow);
  const isStuck = waiting.length ? Boolean(queue.trouble) || untilSlow <= 0 : Boolean(queue.trouble && queue.page?.isBehind());
  const home = document.querySelector("dialog#picker[open]") ?? document.body;
  if (panel.parentElement !== home) home.append(panel); // All that is outside an open dialog is inert.

  const state = JSON.stringify([isStuck && [waiting.map((edit) => edit.token), queue.trouble, !held], told]);
  if (state === drawn) return;
  drawn = state;
  panel.hidden = !isStuck && !told.length;
  panel.classList.toggle("only-waits", !told.length);
  document.documentElement.classList.toggle("has-toast", !panel.hidden);
  part("stuck").hidden = !isStuck;
  part("headline").textContent = isStuck ? headline(waiting.length) : "";
  part("fold").hidden = !waiting.length;
  part("edits").replaceChildren(...(isStuck ? waiting : []).map((edit) => row(edit, "Discard")));
  part("go").hidden = !held;
  part("told").replaceChildren(...told.map((edit) => row(edit, "Dismiss")));
}

function release() {
  const go = held;
  held = null;
  isReleasing = true;
  go();
  isReleasing = false;
}

/** The next page would show, freeze or hand in the roster without its last edits. */
function hold(event, go) {
  if (event.defaultPrevented || isReleasing || !queue.waiting().length) return;
  if (!navigator.onLine && event.type === "click") return; // The sheet and play mode are kept for this.
  event.preventDefault();
  held = go;
  queue.pump();
  draw();
}

addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey);
  if (link && isPlain && !link.getAttribute("href").startsWith("#")) hold(event, () => link.click());
});
document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (form.method === "post" && !form.matches("[data-edits]")) hold(event, () => form.requestSubmit(submitter));
});
// A player who goes on with something else no longer wants to leave.
addEventListener("pointerdown", ({ target }) => panel.contains(target) || (held = null));
addEventListener("input", () => ([held, hasTyped] = [null, true]));
part("retry").addEventListener("click", queue.pump);
part("go").addEventListener("click", release);

document.addEventListener("queue:change", () => {
  draw();
  if (queue.waiting().length) return;
  const isOutdated = missedVerdicts().length || missed.some(({ home }) => location.pathname.startsWith(home));
  if (held) release();
  else if (isOutdated && !hasTyped && !document.querySelector("[data-draft]")) location.reload();
  missed.length = 0;
});
for (const verdict of missedVerdicts()) Object.assign(verdict, { className: "verdict waiting", textContent: "Not up to date" });
draw();
