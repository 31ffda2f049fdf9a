// Keeps the player's place while htmx swaps the editor, and lets a failed request be tried again.
const byId = (id) => document.getElementById(id);
const picker = byId("picker");
const trouble = byId("trouble");
let opener = null; // The id of the link that opened the picker.
let place = null;
let failed = [];
let pressing = false;

const isUnsaved = (field) => field.value !== field.form.elements.was.value;
const keep = (swap, id) => (swap.serverResponse = swap.serverResponse.replace(` id="${id}"`, "$& hx-preserve"));

addEventListener("pointerdown", () => (pressing = true));
for (const name of ["pointerup", "pointercancel"]) addEventListener(name, () => (pressing = false));

addEventListener("click", (event) => {
  const control = event.target.closest("a, button");
  // By the second tap of a double tap, a fast answer has put a new button under the finger.
  if (event.detail > 1 && control?.matches("[hx-post]:not(#undo, #redo)")) {
    event.preventDefault();
    event.stopPropagation();
  } else if (control?.matches("[data-repeats]")) {
    // Every tap on a stepper counts, however slow the line: each is a request of its own, and they queue.
    event.preventDefault();
    const values = { ...Object.fromEntries(new FormData(control.form, control)), once: Math.random(), seen: byId("seen").value };
    htmx.ajax("post", location.href, { source: "#sender", target: "#editor", values }).catch(() => {});
  } else if (control?.matches("[data-close]")) {
    event.preventDefault();
    picker.close();
  } else if (control?.dataset.show) {
    event.preventDefault();
    const unit = byId(control.dataset.show);
    for (let fold = unit; fold; fold = fold.parentElement.closest("details")) fold.open = true;
    unit.querySelector("summary").focus({ preventScroll: true });
    unit.scrollIntoView();
  }
}, true);

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!detail.shouldSwap) return;
  const source = detail.requestConfig.elt;
  const isEdit = detail.target.id === "editor";
  // Answers can overtake one another; an older one has nothing to add.
  const revision = Number(detail.xhr.getResponseHeader("Muster-Revision"));
  if (isEdit && revision < Number(byId("seen").value)) {
    detail.shouldSwap = false;
    return;
  }
  if (source.elements?.was && detail.xhr.status === 200) {
    source.elements.was.value = detail.requestConfig.formData.get("value");
    // Notes are saved while they are typed, and a swap would disturb the keyboard.
    if (detail.requestConfig.triggeringEvent?.type === "input" && revision - byId("seen").value <= 1) {
      byId("seen").value = revision;
      detail.shouldSwap = false;
      return;
    }
  }
  // A field that is in use, or not saved yet, stays as it is.
  for (const field of document.querySelectorAll("[data-saves]")) {
    const isMerged = field.form === source && revision - byId("seen").value > 1;
    if (isUnsaved(field) || (field === document.activeElement && !isMerged)) keep(detail, field.form.id);
  }
  if (picker.open) keep(detail, "filter");
  // Leaving a field saves it, and the tap that left it must land before its button is replaced.
  if (isEdit && pressing) detail.swapOverride = "innerHTML swap:300ms";
  if (!isEdit && !picker.open) opener = source.id;
  const anchor = (picker.open ? byId(opener) : source)?.closest("#editor .unit");
  place = {
    isEdit,
    anchor: anchor?.id,
    top: anchor?.getBoundingClientRect().top,
    scroll: scrollY,
    folds: [...document.querySelectorAll("details[id]")].map((fold) => [fold, fold.id]),
    keepsPicker: !picker.contains(source) || detail.xhr.getResponseHeader("Muster-Picker") === "open",
    hadFocus: document.activeElement !== document.body,
  };
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (!place) return;
  for (const [old, id] of place.folds) if (byId(id)) byId(id).open = old.open;
  const filter = picker.querySelector("[data-filter]");
  if (filter) filterRows(filter);
  if (target.id === "picker-body" && !picker.open && !place.isEdit) {
    picker.showModal();
    picker.scrollTop = 0;
    byId("picker-title").focus();
  }
  if (target.id !== "editor") return;
  if (!place.keepsPicker) picker.close();
  const anchor = byId(place.anchor);
  scrollTo(0, anchor ? scrollY + anchor.getBoundingClientRect().top - place.top : place.scroll);
  if (place.hadFocus && document.activeElement === document.body) {
    const near = picker.open ? byId("picker-title") : anchor?.querySelector("summary") || byId("verdict");
    near.focus({ preventScroll: true });
  }
});

picker.addEventListener("close", () => {
  document.body.append(trouble);
  byId(opener)?.focus({ preventScroll: true });
});

for (const name of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(name, ({ detail }) => {
    const { verb, path, formData, target } = detail.requestConfig;
    failed.push({ verb, path, target, values: Object.fromEntries(formData) });
    const said = detail.xhr.getResponseHeader("Content-Type")?.startsWith("text/plain") && detail.xhr.responseText;
    const outcome = verb === "post" ? "That change may not be saved." : "That did not open.";
    trouble.firstElementChild.textContent = `${outcome} ${said || "Muster could not be reached."}`;
    (picker.open ? picker : document.body).append(trouble);
    trouble.hidden = false;
  });
}

// A field's new value takes the place of one that failed, which a retry must not bring back.
document.addEventListener("htmx:beforeRequest", ({ detail }) => {
  const action = detail.requestConfig.formData.get("do");
  if (action?.startsWith("set|")) failed = failed.filter(({ values }) => values.do !== action);
  if (!failed.length) trouble.hidden = true;
});

// A retry sends the very same form, so the server applies it once even if the first try did arrive.
trouble.querySelector("button").addEventListener("click", async () => {
  trouble.hidden = true;
  for (const { verb, path, target, values } of failed.splice(0)) {
    await htmx.ajax(verb, path || location.href, { source: "#sender", target, values }).catch(() => {});
  }
});

trouble.lastElementChild.addEventListener("click", () => {
  failed = [];
  trouble.hidden = true;
});

addEventListener("beforeunload", (event) => {
  const field = document.activeElement;
  const typing = field.hasAttribute("data-saves") && isUnsaved(field);
  if (typing || failed.some(({ verb }) => verb === "post")) event.preventDefault();
});
addEventListener("pageshow", (event) => event.persisted && location.reload());
