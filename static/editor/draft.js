// Keeps what is typed into a long form on this device, until the form is in the queue.
import { queue } from "../queue.js";
import { storage } from "../storage.js";

const form = document.querySelector("[data-draft]");
const url = location.pathname + location.search;
const key = `muster draft ${url}`;
const note = document.getElementById("draft");
const queued = () => queue.all().filter((edit) => edit.url === url);
const fields = [...form.elements].filter((field) => field.name && !field.matches("button, [type=file], [name=csrfmiddlewaretoken], [name=once]"));

const values = JSON.parse(localStorage.getItem(key)) ?? queued().at(-1)?.form;
if (values) {
  for (const field of fields) {
    if (field.type === "checkbox") field.checked = field.name in values;
    field.value = values[field.name] ?? field.value;
    if (field.value) field.closest("details")?.toggleAttribute("open", true);
  }
  note.hidden = false;
}

function clear() {
  storage.remove(key);
  queued().filter((edit) => edit.refusal).forEach(queue.drop);
}

form.addEventListener("input", () => storage.set(key, JSON.stringify(Object.fromEntries(new FormData(form)))));
form.addEventListener("submit", clear);
document.addEventListener("queue:answer", ({ detail: { edit, refusal, clash } }) => {
  if (edit.url === url) form.elements.told.value = clash;
  if (edit.url === url && refusal) fields.find((field) => field.labels?.[0] && refusal.startsWith(field.labels[0].textContent.trim()))?.focus();
});
note.querySelector("button").addEventListener("click", () => {
  clear();
  location.reload();
});
