// Steppers that save themselves. What is not saved yet waits in the browser's storage, through a reload too.
(() => {
  const RETRY = 3000;
  const form = document.getElementById("counts");
  const status = document.getElementById("saving");
  const KEY = `muster owned ${location.pathname}`;
  const waiting = JSON.parse(localStorage.getItem(KEY)) ?? {};
  let isSending = false;

  async function send() {
    localStorage.setItem(KEY, JSON.stringify(waiting));
    const sent = { ...waiting };
    if (isSending || !Object.keys(sent).length) return;
    isSending = true;
    status.textContent = "Saving…";
    const body = new URLSearchParams({ ...sent, csrfmiddlewaretoken: form.elements.csrfmiddlewaretoken.value });
    const answer = await fetch(location.pathname, { method: "POST", body, headers: { "HX-Request": "true" }, keepalive: true }).catch(() => null);
    const refusal = answer?.status === 400 && decodeURIComponent(answer.headers.get("Muster-Refusal") ?? "");
    isSending = false;
    if (answer?.status !== 204 && !refusal) {
      status.textContent = "Not saved yet: Muster cannot be reached. This page keeps trying.";
      return setTimeout(send, RETRY);
    }
    for (const name in sent) if (waiting[name] === sent[name]) delete waiting[name];
    status.textContent = refusal ? `Not saved. ${refusal}` : "Saved.";
    send();
  }

  /** Painting a model means owning it. */
  function changed(input, isStep) {
    const [owned, painted] = input.closest("[data-name]").querySelectorAll("input");
    if (!input.validity.valid) return (status.textContent = "Give a whole number from 0 to 9,999.");
    if (+painted.value > +owned.value && (isStep || input === painted)) (input === painted ? owned : painted).value = input.value;
    Object.assign(waiting, { [owned.name]: owned.value, [painted.name]: painted.value });
    send();
  }

  form.addEventListener("click", ({ target }) => {
    if (!target.dataset.step) return;
    const input = target.parentElement.querySelector("input");
    input.value = Math.max(0, Math.round(+input.value) + Number(target.dataset.step));
    changed(input, true);
  });
  form.addEventListener("input", ({ target }) => changed(target, false));
  form.addEventListener("change", ({ target }) => changed(target, true));
  form.addEventListener("submit", (event) => event.preventDefault());
  for (const name in waiting) if (form.elements[name]) form.elements[name].value = waiting[name];
  send();
})();
