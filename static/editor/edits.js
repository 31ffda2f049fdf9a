// Turns a form marked data-edits into an edit in the queue. With data-then, the page moves on once it is saved.
import { queue } from "../queue.js";

const home = location.pathname.replace(/edit\/.*/, "");
const leaving = new Map(); // Where to go after each edit, by its token.

function labelOf(button) {
  const own = button.dataset.label || button.getAttribute("aria-label") || button.textContent.trim();
  const unit = button.closest(".unit")?.querySelector(".name b").textContent;
  return unit ? `${own} (${unit})` : own;
}

/** What the player typed into a form, to show if it cannot be saved. */
function typedInto(form) {
  const filled = [...form.elements].filter((field) => field.labels?.length && (field.type === "checkbox" ? field.checked : field.value));
  return filled.map((field) => `${field.labels[0].textContent.trim()} ${field.type === "checkbox" ? "" : field.value}`.trim()).join("; ");
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (!form.matches("[data-edits]") || button?.hasAttribute("formaction")) return;
  event.preventDefault();
  if (!button || form.matches(".field")) return; // A field has saved itself already.
  const data = new FormData(form);
  const valueOf = (name) => (data.getAll(name).length > 1 ? data.getAll(name) : data.get(name));
  const { csrfmiddlewaretoken, once, seen, ...values } = Object.fromEntries([...data.keys()].map((name) => [name, valueOf(name)]));
  if (button.name) values[button.name] = button.value;
  const url = form.getAttribute("action") ?? location.pathname + (form.dataset.then ? location.search : "");
  const sameAs = ({ form: { seen, ...other }, url: otherUrl }) => otherUrl === url && JSON.stringify(other) === JSON.stringify(values);
  // On a slow line a player taps again, and means it once; but each tap on a button that repeats counts.
  const twin = button.matches("[data-repeats]") ? null : queue.waiting().slice(-1).find(sameAs);
  const draft = form.matches("[data-draft]");
  const edit = twin ?? queue.add({
    home,
    url,
    form: { ...values, seen: queue.page?.shown() ?? "" },
    label: labelOf(button),
    text: draft ? typedInto(form) : "",
    draft,
  });
  if (form.dataset.then) leaving.set(edit.token, form.dataset.then);
});

// A tap shows at once that it was taken.
document.addEventListener("queue:change", () => {
  for (const button of document.querySelectorAll("[data-taps]")) delete button.dataset.taps;
  for (const edit of queue.waiting().filter((edit) => edit.home === home && edit.form.do)) {
    for (const button of document.querySelectorAll(`button[name="do"][value="${CSS.escape(edit.form.do)}"]`)) {
      button.dataset.taps = Number(button.dataset.taps ?? 0) + 1;
    }
  }
});

document.addEventListener("queue:answer", ({ detail: { edit, refusal } }) => {
  if (leaving.has(edit.token) && !refusal) location.assign(leaving.get(edit.token));
});
