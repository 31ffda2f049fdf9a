// Steppers that save themselves. What is not saved yet waits in the browser's storage, through a reload too.
(() => {
  const RETRY = 3000;
  const form = document.getElementById("counts");
  const status = document.getElementById("saving");
  const choice = document.getElementById("clash");
  const KEY = `muster owned ${new URL(form.action).pathname}`;
  const waiting = JSON.parse(localStorage.getItem(KEY)) ?? {}; // Each figure, and under `was-` what it replaces.
  let isSending = false;
  let clash = ""; // Its token, while the player has yet to choose.

  async function send(told = "") {
    const sent = { ...waiting };
    if (!Object.keys(sent).length) return storage.remove(KEY);
    storage.set(KEY, JSON.stringify(waiting));
    if (isSending) return;
    isSending = true;
    choice.hidden = true;
    status.textContent = "Saving…";
    const body = new URLSearchParams({ ...sent, told, csrfmiddlewaretoken: form.elements.csrfmiddlewaretoken.value });
    const answer = await fetch(form.action, { method: "POST", body, headers: { "HX-Request": "true" }, keepalive: true }).catch(() => null);
    const refusal = answer?.status === 400 && (await answer.text());
    isSending = false;
    if (answer?.status !== 204 && !(refusal && answer.headers.has("Muster-Refusal"))) {
      status.textContent = "Not saved yet: Muster cannot be reached. This page keeps trying.";
      return setTimeout(send, RETRY, told);
    }
    clash = answer.headers.get("Muster-Clash");
    choice.hidden = !clash;
    status.textContent = clash ? refusal.replace(/ Nothing was changed.*/, "") : refusal ? `Not saved. ${refusal}` : "Saved.";
    if (clash) return;
    settle(sent, !refusal);
    send();
  }

  /** A row that was tapped again meanwhile goes on waiting, now on top of what was just saved. */
  function settle(sent, isSaved) {
    for (const row of form.querySelectorAll("[data-name]")) {
      const names = ["owned", "painted"].map((what) => `${what}-${row.dataset.name}`).filter((name) => name in sent);
      const isDone = names.every((name) => waiting[name] === sent[name]);
      for (const name of names) {
        if (isSaved) form.elements[`was-${name}`].value = waiting[`was-${name}`] = sent[name];
        if (isDone) for (const key of [name, `was-${name}`]) delete waiting[key];
      }
    }
    for (const name in waiting) if (!form.elements[name]) delete waiting[name];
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
    if (target.id === "use-mine") send(clash);
    if (target.id === "use-theirs") {
      storage.remove(KEY);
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
  for (const name in waiting) if (form.elements[name]) form.elements[name].value = waiting[name];
  storage.keepForGood();
  send();
})();
