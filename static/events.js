// An event's pages: times in the reader's zone, the clock, and parts that refresh themselves.
(() => {
  const REFRESH = 8000;
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const readable = new Intl.DateTimeFormat(undefined, { weekday: "short", day: "numeric", month: "short", year: "numeric", hour: "numeric", minute: "2-digit", timeZoneName: "short" });

  function tick() {
    for (const clock of all("[data-seconds]")) {
      clock.endsAt ??= Date.now() + 1000 * clock.dataset.seconds;
      const left = Math.max(0, Math.round((clock.endsAt - Date.now()) / 1000));
      clock.textContent = left ? `${Math.floor(left / 60)}:${`${left % 60}`.padStart(2, "0")}` : "Time";
    }
  }

  function localise(within) {
    for (const time of all("time", within)) time.textContent = readable.format(new Date(time.dateTime));
    tick();
  }

  // The server's times are in UTC, out and in.
  for (const input of all('[type="datetime-local"]')) {
    const moment = new Date(`${input.defaultValue}Z`);
    if (+moment) input.value = new Date(moment - moment.getTimezoneOffset() * 60000).toISOString().slice(0, 16);
    input.parentElement.querySelector(".helptext").textContent = `In ${readable.resolvedOptions().timeZone} time.`;
    input.form.addEventListener("formdata", ({ formData }) => +new Date(input.value) && formData.set(input.name, new Date(input.value).toISOString().slice(0, 16)));
  }

  // Typed scores go along with any button of the page, so that none is lost.
  document.addEventListener("formdata", ({ target, formData }) => {
    if (target.id === "results") return;
    for (const input of all("#results .result input")) formData.append(input.name, input.value);
  });

  // Checking in leaves the page where it is, so that a second tap cannot land on something else.
  document.addEventListener("click", async (event) => {
    const button = event.target.closest(".check-in");
    if (!button) return;
    event.preventDefault();
    if (button.ariaBusy) return;
    button.ariaBusy = "true";
    const pause = new Promise((done) => setTimeout(done, 700));
    const answer = await fetch(location.pathname, { method: "POST", body: new FormData(button.form, button) }).then((response) => response.ok && response.text()).catch(() => null);
    const page = new DOMParser().parseFromString(answer || "", "text/html");
    const fresh = page.getElementById(button.id);
    if (!fresh) return button.form.requestSubmit(button);
    Object.assign(button, { className: fresh.className, value: fresh.value }).replaceChildren(...fresh.childNodes);
    document.getElementById("tally").replaceWith(page.getElementById("tally"));
    await pause;
    button.ariaBusy = null;
  });

  /** What differs from one answer to the next without any news. */
  const gist = (part) => part.innerHTML.replace(/name="csrfmiddlewaretoken" value="\w*"|data-seconds="\d*">[^<]*/g, "");
  const isInUse = (part) => all('input:not([type="hidden"])', part).some((input) => input.value !== input.defaultValue || input === document.activeElement);
  const shown = new Map(all("[data-live]").map((part) => [part.id, gist(part)]));
  let touchedAt = 0;

  async function refresh() {
    const answer = document.hidden ? null : await fetch(location.href, { headers: { "Muster-Live": "yes" }, signal: AbortSignal.timeout(REFRESH) }).then((response) => response.ok && response.text()).catch(() => null);
    for (const fresh of answer ? all("[data-live]", new DOMParser().parseFromString(answer, "text/html")) : []) {
      const [part, news] = [document.getElementById(fresh.id), gist(fresh)];
      const [clock, freshClock] = [part, fresh].map((one) => one?.querySelector("[data-seconds]"));
      if (clock && freshClock && Math.abs(clock.endsAt - Date.now() - 1000 * freshClock.dataset.seconds) > 3000) clock.endsAt = Date.now() + 1000 * freshClock.dataset.seconds;
      if (!part || shown.get(fresh.id) === news || isInUse(part) || Date.now() - touchedAt < 1500) continue;
      for (const fold of all("details[id][open]", part)) fresh.querySelector(`#${fold.id}`)?.setAttribute("open", "");
      part.replaceChildren(...fresh.childNodes);
      shown.set(fresh.id, news);
      localise(part);
    }
  }

  localise(document);
  if (!shown.size) return;
  addEventListener("pointerdown", () => (touchedAt = Date.now()));
  document.addEventListener("visibilitychange", refresh);
  setInterval(refresh, REFRESH);
  setInterval(tick, 500);
})();
