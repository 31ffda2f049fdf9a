// Keeps what is typed into a long form on this device, until the form is in the queue.
(() => {
  const form = document.querySelector("[data-draft]");
  if (!form) {
    // This is the editor, which says what was typed and never saved.
    document.querySelector(".draft")?.remove();
    const urls = Object.keys(localStorage).filter((key) => key.startsWith(`muster draft ${location.pathname}`)).map((key) => key.split(" ")[2]);
    const links = urls.map((href) => Object.assign(document.createElement("a"), { href, textContent: new URL(href, location).searchParams.get("model") || "a new model" }));
    const note = Object.assign(document.createElement("p"), { className: "note warning draft", textContent: "Typed but not saved, so not counted here: the card of " });
    note.append(...links.flatMap((link, at) => (at ? [", ", link] : [link])), ".");
    if (links.length) document.getElementById("bench").before(note);
    return;
  }
  const url = location.pathname + location.search;
  const key = `muster draft ${url}`;
  const note = document.getElementById("draft");
  const queued = () => queue.all().filter((edit) => edit.url === url);
  const fields = [...form.elements].filter((field) => field.name && !field.matches("button, [name=csrfmiddlewaretoken], [name=once]"));

  const values = JSON.parse(localStorage.getItem(key)) ?? queued().at(-1)?.form;
  if (values) {
    for (const field of fields) {
      if (field.type === "checkbox") field.checked = field.name in values;
      else field.value = values[field.name] ?? field.value;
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
})();
