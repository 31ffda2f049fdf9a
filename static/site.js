// Small comforts for every page. Each has a plain link or form beneath it.
const ruleDialog = document.getElementById("rule");

async function showRule(link) {
  const body = document.getElementById("rule-body");
  const here = link.hash && document.getElementById(decodeURIComponent(link.hash.slice(1)));
  if (here) {
    body.innerHTML = `<dl>${here.innerHTML}</dl>`;
  } else if (link.hash) {
    return;
  } else {
    const response = await fetch(link.href, { headers: { "HX-Request": "true" } }).catch(() => null);
    if (response?.ok) body.innerHTML = await response.text();
    else body.textContent = "That rule could not be fetched. Check your connection.";
  }
  if (!ruleDialog.open) ruleDialog.showModal();
}

async function textAt(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(response.status === 404 ? "Not copied: it is gone" : "Not copied: try again");
  return new Blob([await response.text()], { type: "text/plain" });
}

/** Safari lends the clipboard only during the tap itself, so a text that is still to come is handed over as a promise. */
async function copyLink(url) {
  // Browsers lend it only to HTTPS and localhost.
  if (!navigator.clipboard?.write) return location.assign(url);
  const text = textAt(url);
  const [fetched, written] = await Promise.allSettled([text, navigator.clipboard.write([new ClipboardItem({ "text/plain": text })])]);
  if (fetched.reason) return fetched.reason instanceof TypeError ? "Not copied: no signal" : fetched.reason.message;
  return written.reason ? location.assign(url) : "Copied ✓";
}

async function copyField(field) {
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    field.select();
    if (!document.execCommand("copy")) return "Copy it by hand";
  }
  return "Copied ✓";
}

async function copy(control) {
  const label = (control.dataset.label ||= control.textContent);
  const outcome = await (control.dataset.copy ? copyField(document.querySelector(control.dataset.copy)) : copyLink(control.href));
  control.textContent = outcome ?? label;
  setTimeout(() => (control.textContent = label), 3000);
}

function filterRows(box) {
  const words = box.querySelector("input").value.split(/\s/).map((word) => word.normalize("NFKD").toLowerCase().replace(/[^\p{L}\p{N}]/gu, ""));
  for (const row of document.querySelectorAll(`${box.dataset.filter} [data-row]`)) {
    row.hidden = !words.every((word) => row.dataset.row.includes(word));
  }
}

addEventListener("click", (event) => {
  if (event.target.matches("dialog")) {
    const box = event.target.getBoundingClientRect();
    const { clientX: x, clientY: y } = event;
    if (x < box.left || x > box.right || y < box.top || y > box.bottom) event.target.close();
  }
  const control = event.target.closest("a, button");
  if (!control) return;
  if (control.matches("[data-confirm]") && !confirm(control.dataset.confirm)) event.preventDefault();
  if (control.matches("[data-print]")) print();
  if (control.matches("[data-tick]")) {
    for (const box of control.closest("[data-ticks]").querySelectorAll('[type="checkbox"]')) box.checked = control.dataset.tick === "all";
  }
  if (control.matches(".term, [data-copy]")) {
    event.preventDefault();
    control.matches(".term") ? showRule(control) : copy(control);
  }
});

addEventListener("input", ({ target }) => target.closest("[data-filter]") && filterRows(target.closest("[data-filter]")));
addEventListener("change", ({ target }) => target.closest("[data-submit-on-change]") && target.form.submit());
// These links carry their form's fields, so that a tick counts without a new preview.
addEventListener("change", ({ target: { form } }) => {
  for (const link of form?.querySelectorAll("[data-with-form]") ?? []) link.search = new URLSearchParams(new FormData(form));
});
// Of a form's two ways to give a size, the one that was last touched counts.
addEventListener("input", ({ target }) => target.matches("[data-instead-of]") && (target.form.elements[target.dataset.insteadOf].value = ""));
addEventListener("keydown", (event) => event.key === "Enter" && event.target.closest("[data-filter]") && event.preventDefault());

// A double tap on a form's button sends it once.
addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.method !== "post") return;
  if (Date.now() - event.target.sentAt < 1500) event.preventDefault();
  else event.target.sentAt = Date.now();
});

// With no signal the browser would show its own error page, and what was pasted would be gone.
document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (!form.matches("[data-needs-signal]") || Date.now() - form.reachedAt < 3000) return;
  event.preventDefault();
  form.querySelector(".no-signal")?.remove();
  if (await fetch("/healthz").then((response) => response.ok, () => false)) {
    form.reachedAt = Date.now();
    return form.requestSubmit(submitter);
  }
  const note = Object.assign(document.createElement("p"), { className: "note error no-signal", role: "alert" });
  note.textContent = "Muster cannot be reached, so nothing was sent. Try again when the signal is back.";
  (submitter ?? form.lastElementChild).before(note);
});
