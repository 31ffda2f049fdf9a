// @ts-check
// Small comforts for any form. Each has a plain link or button beneath it.
import { all, closest, make } from "./dom.js";

const DOUBLE_TAP = 1500;
const SIGNAL_LASTS = 3000;
/** @type {WeakMap<HTMLFormElement, number>} */
const sentAt = new WeakMap();
let reachedAt = 0;

function noSignal() {
  const words = "Muster cannot be reached, so nothing was sent. This needs a signal. Try again when you have one.";
  return make("p", { className: "note error no-signal", role: "alert" }, words);
}

addEventListener("click", (event) => {
  const control = closest(event, "a, button");
  if (!control) return;
  if (control.dataset.confirm && !confirm(control.dataset.confirm)) event.preventDefault();
  if (control.matches("[data-print]")) print();
  if (control.dataset.tick) {
    for (const box of closest(event, "[data-ticks]")?.querySelectorAll("input") ?? []) {
      if (box.type === "checkbox") box.checked = control.dataset.tick === "all";
    }
  }
});

addEventListener("change", (event) => {
  const { form } = /** @type {HTMLInputElement} */ (event.target);
  if (!form) return;
  if (closest(event, "[data-submit-on-change]")) form.submit();
  // These links carry their form's fields, so that a tick counts without a new preview.
  for (const link of all("[data-with-form]", form)) {
    const fields = [...new FormData(form)].map(([name, value]) => [name, `${value}`]);
    if (link instanceof HTMLAnchorElement) link.search = new URLSearchParams(fields).toString();
  }
});

// A review that was read with other columns must not be accepted, so its button reads it again instead.
addEventListener("change", (event) => {
  const form = closest(event, "form[data-outdates]");
  if (!form) return;
  for (const button of all(form.dataset.outdates ?? "")) {
    button.setAttribute("form", form.id);
    button.textContent = "Read again";
  }
});

// Of a form's two ways to give a size, the one that was last touched counts.
addEventListener("input", (event) => {
  const { form, dataset } = /** @type {HTMLInputElement} */ (event.target);
  if (!dataset.insteadOf) return;
  const other = /** @type {HTMLInputElement} */ (form?.elements.namedItem(dataset.insteadOf));
  other.value = "";
});

// A search that answers as it is typed can still be reloaded or shared.
document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  if (ctx.sourceElement.matches("[data-sets-address]")) history.replaceState(null, "", ctx.response?.raw.url);
});

// A double tap on a form's button sends it once.
addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.defaultPrevented || form.method !== "post") return;
  if (Date.now() - (sentAt.get(form) ?? 0) < DOUBLE_TAP) event.preventDefault();
  else sentAt.set(form, Date.now());
});

// With no signal the browser would show its own error page, and what was pasted would be gone.
document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!form.matches("[data-needs-signal]") && !event.submitter?.matches(".needs-signal")) return;
  onceReached(event, event.submitter ?? form, () => form.requestSubmit(event.submitter));
});

document.addEventListener("click", (event) => {
  const link = closest(event, "a.needs-signal:not([data-copy])");
  if (link) onceReached(event, link, () => link.click());
});

/** @type {(event: Event, control: Element, again: () => void) => Promise<void>} */
async function onceReached(event, control, again) {
  if (Date.now() - reachedAt < SIGNAL_LASTS) return;
  event.preventDefault();
  document.querySelector(".no-signal")?.remove();
  const answer = await fetch("/healthz").catch(() => null);
  if (answer?.ok) {
    reachedAt = Date.now();
    again();
    return;
  }
  const note = noSignal();
  const holder = control.closest("header");
  if (holder) holder.after(note);
  else (control.closest("p, .tools, .inline, .tile") ?? control).before(note);
  note.scrollIntoView({ block: "nearest" });
}

// The same for a request of htmx, in or under a `data-tells-no-signal`.
document.addEventListener("htmx:before:request", (event) => {
  if (closest(event, "[data-tells-no-signal]")) document.querySelector(".no-signal")?.remove();
});
document.addEventListener("htmx:error", (event) => closest(event, "[data-tells-no-signal]")?.after(noSignal()));
