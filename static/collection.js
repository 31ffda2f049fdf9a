// Steppers that save themselves. What is not saved yet waits in the browser's storage, through a reload too.
import { storage } from "./storage.js";

const RETRY = 3000;
const form = document.getElementById("counts");
const status = document.getElementById("saving");
const choice = document.getElementById("clash");
const KEY = `muster owned ${new URL(form.action).pathname}`;
const waiting = JSON.parse(localStorage.getItem(KEY)) ?? {}; // Each figure, and under `was-` what it replaces.
const told = {}; // By row, the clash over which the player chose their own value.
let isSending = false;
const clashes = new Map(); // By row, while the player has yet to choose.
const namesIn = (row) => ["owned", "painted", "was-owned", "was-painted"].map((what) => `${what}-${row}`);
const rows = [...form.querySelectorAll("[data-name]")].map((row) => row.dataset.name);
const keep = () => (Object.keys(waiting).length ? storage.set(KEY, JSON.stringify(waiting)) : storage.remove(KEY));

function say(words) {
  const [first] = clashes.values();
  choice.hidden = !first;
  status.textContent = first?.words ?? words;
}

/** One row at a time, so that a clash holds up no other. */
async function send() {
  keep();
  const row = rows.find((one) => `owned-${one}` in waiting && !clashes.has(one));
  if (isSending || !row) return;
  isSending = true;
  say("Saving…");
  const sent = Object.fromEntries(namesIn(row).map((name) => [name, waiting[name]]));
  const body = new URLSearchParams({ ...sent, told: told[row] ?? "", csrfmiddlewaretoken: form.elements.csrfmiddlewaretoken.value });
  const answer = await fetch(form.action, { method: "POST", body, headers: { "HX-Request": "true" }, keepalive: true }).catch(() => null);
  const refusal = answer?.status === 400 && (await answer.text());
  isSending = false;
  if (answer?.status !== 204 && !(refusal && answer.headers.has("Muster-Refusal"))) {
    say("Not saved yet: Muster cannot be reached. This page keeps trying.");
    return setTimeout(send, RETRY);
  }
  const token = answer.headers.get("Muster-Clash");
  if (token) clashes.set(row, { token, words: refusal.replace(/ Nothing was changed.*/, "") });
  else settle(row, sent, !refusal);
  say(refusal ? `Not saved. ${refusal}` : "Saved.");
  send();
}

/** A row that was tapped again meanwhile goes on waiting, now on top of what was just saved. */
function settle(row, sent, isSaved) {
  const names = namesIn(row).slice(0, 2);
  const isDone = names.every((name) => waiting[name] === sent[name]);
  for (const name of names) if (isSaved) form.elements[`was-${name}`].value = waiting[`was-${name}`] = sent[name];
  if (isDone) for (const name of namesIn(row)) delete waiting[name];
  delete told[row];
}

/** Painting a model means owning it. */
function changed(input, isStep) {
  const [owned, painted] = input.closest("[data-name]").querySelectorAll('[type="number"]');
  if (!input.validity.valid) return (status.textContent = "Give a whole number from 0 to 9,999.");
  if (+painted.value > +owned.value && (isStep || input === painted)) (input === painted ? owned : painted).value = input.value;
  for (const { name, value } of [owned, painted]) {
    waiting[name] = `${+value}`;
    waiting[`was-${name}`] ??= form.elements[`was-${name}`].value;
  }
  send();
}

form.addEventListener("click", ({ target }) => {
  const [row] = clashes.keys();
  if (target.id === "use-mine") {
    told[row] = clashes.get(row).token;
    clashes.delete(row);
    send();
  }
  if (target.id === "use-theirs") {
    for (const name of namesIn(row)) delete waiting[name];
    keep();
    location.reload();
  }
  if (!target.dataset.step) return;
  const input = target.parentElement.querySelector("input");
  input.value = Math.max(0, Math.round(+input.value) + Number(target.dataset.step));
  changed(input, true);
});
form.addEventListener("input", ({ target }) => changed(target, false));
form.addEventListener("change", ({ target }) => changed(target, true));
form.addEventListener("submit", (event) => event.preventDefault());
for (const name in waiting) {
  if (form.elements[name]) form.elements[name].value = waiting[name];
  else delete waiting[name];
}
storage.keepForGood();
send();
