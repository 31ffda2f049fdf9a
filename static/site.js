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

async function copy(control) {
  const field = control.dataset.copy && document.querySelector(control.dataset.copy);
  const label = (control.dataset.label ||= control.textContent);
  try {
    const text = field ? field.value : await (await fetch(control.href)).text();
    await navigator.clipboard.writeText(text);
  } catch {
    // Browsers lend the clipboard only to HTTPS and localhost.
    if (!field) return location.assign(control.href);
    field.select();
    if (!document.execCommand("copy")) return;
  }
  control.textContent = "Copied ✓";
  setTimeout(() => (control.textContent = label), 2000);
}

function filterRows(box) {
  const plain = (text) => text.normalize("NFKD").toLowerCase().replace(/[^\p{L}\p{N} ]/gu, "");
  const words = plain(box.querySelector("input").value).split(" ");
  for (const row of document.querySelectorAll(`${box.dataset.filter} [data-row]`)) {
    row.hidden = !words.every((word) => plain(row.textContent).includes(word));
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
  if (control.matches(".term, [data-copy]")) {
    event.preventDefault();
    control.matches(".term") ? showRule(control) : copy(control);
  }
});

addEventListener("input", ({ target }) => target.closest("[data-filter]") && filterRows(target.closest("[data-filter]")));
addEventListener("change", ({ target }) => target.closest("[data-submit-on-change]")?.submit());
addEventListener("keydown", (event) => event.key === "Enter" && event.target.closest("[data-filter]") && event.preventDefault());

// A double tap on a form's button sends it once.
addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.method !== "post") return;
  if (Date.now() - event.target.sentAt < 1500) event.preventDefault();
  else event.target.sentAt = Date.now();
});
