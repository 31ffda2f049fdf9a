// A field saves as it is typed into. Its form's hidden `was` always holds the stored text.
import { queue } from "../queue.js";

const PAUSE = 400;
const LONGEST_WAIT = 2500;
const typing = new WeakMap(); // For a field: its text when last queued (`was`), its `run`, and when that was (`at`).
let answeredUpTo = 0;

const storedIn = (field) => field.parentElement.querySelector("[name=was]").value;
const stateOf = (field) => typing.get(field) ?? typing.set(field, { was: storedIn(field), stored: storedIn(field), at: 0 }).get(field);

function save(field) {
  const state = stateOf(field);
  if (field.value === state.was) return;
  // One undo takes back a run. Wiping text starts a new one, so that undo can bring the text back.
  if (!state.run || (state.at && field.value.length < state.was.length - 1)) state.run = queue.randomPart();
  const last = queue.waiting().at(-1);
  const unsent = last?.run === state.run && !last.isSent ? last : null;
  if (unsent) queue.forget(unsent);
  const since = unsent?.since ?? Date.now();
  const edit = queue.add({
    home: queue.page.home,
    url: location.pathname,
    form: { do: field.form.elements.do.value, was: state.was, seen: queue.page.shown(), ...unsent?.form, value: field.value },
    label: field.dataset.saves,
    text: field.value,
    field: field.id,
    run: state.run,
    since,
    due: Math.min(Date.now() + PAUSE, since + LONGEST_WAIT),
  });
  Object.assign(state, { was: field.value, at: edit.at });
}

/** Puts in text that was merged elsewhere. The caret stays behind the word that it was behind. */
function rewrite(field, text) {
  const old = field.value;
  const before = old.slice(0, field.selectionStart).trimEnd();
  const after = old.slice(before.length).trimEnd();
  const spaces = after ? "" : old.slice(before.length); // Storing trims them, but the next word needs them.
  const word = before.match(/\S*$/)[0];
  let at = text.length;
  if (word && text.endsWith(word + after)) at = text.length - after.length;
  else if (text.startsWith(before)) at = before.length;
  else if (text.includes(word)) at = text.lastIndexOf(word) + word.length;
  const caret = at + field.selectionStart - before.length;
  field.value = text.slice(0, at) + spaces + text.slice(at);
  field.setSelectionRange(caret, caret);
}

/** Shows the stored text, unless the player has typed more since. */
function show(field, edit) {
  const state = stateOf(field);
  const stored = storedIn(field);
  if (state.at > answeredUpTo) return;
  const isNews = stored !== state.stored && stored !== field.value.trim();
  const isOwnWording = edit?.field === field.id && field.matches("input");
  if (field !== document.activeElement) field.value = stored;
  else if (isNews && !isOwnWording) rewrite(field, stored);
  state.was = state.stored = stored;
}

const isSaving = ({ target }) => target.matches?.("[data-saves]");
addEventListener("input", (event) => isSaving(event) && event.target.validity.valid && save(event.target));
for (const name of ["focusin", "focusout"]) {
  addEventListener(name, (event) => document.body.classList.toggle("is-typing", name === "focusin" && isSaving(event)));
}
addEventListener("focusin", (event) => isSaving(event) && (stateOf(event.target).run = null));
addEventListener("focusout", (event) => isSaving(event) && event.target.isConnected && show(event.target));

document.addEventListener("editor:shown", ({ detail: { edit, upTo } }) => {
  answeredUpTo = Math.max(answeredUpTo, upTo);
  for (const field of document.querySelectorAll("[data-saves]")) {
    if (typing.has(field)) show(field, edit);
    else if (field.value !== storedIn(field)) field.value = storedIn(field);
  }
});

for (const field of document.querySelectorAll("[data-saves]")) {
  const edit = queue.waiting().findLast((edit) => edit.home === queue.page.home && edit.field === field.id);
  const isTypedInto = field.value !== field.defaultValue; // On a slow line the page comes well before its scripts.
  if (edit) Object.assign(stateOf(field), { was: edit.form.value, at: edit.at });
  if (isTypedInto) save(field);
  else field.value = edit?.form.value ?? storedIn(field);
}
