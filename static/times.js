// @ts-check
// The server's times are in UTC, out and in. This shows them in the reader's zone, and runs the round's clock.
import { all } from "./dom.js";

const readable = new Intl.DateTimeFormat(undefined, {
  weekday: "short",
  day: "numeric",
  month: "short",
  year: "numeric",
  hour: "numeric",
  minute: "2-digit",
  timeZoneName: "short",
});
const asADay = new Intl.DateTimeFormat(undefined, { dateStyle: "long" });

/** @param {Date} moment */
const toTheMinute = (moment) => moment.toISOString().slice(0, 16);

function tick() {
  for (const clock of all("[data-ends-at]")) {
    const left = Math.max(0, Math.round((Number(clock.dataset.endsAt) - Date.now()) / 1000));
    clock.textContent = left ? `${Math.floor(left / 60)}:${`${left % 60}`.padStart(2, "0")}` : "Time";
  }
}

/** The server gives a clock in seconds, as this device's own time may be wrong. */
function showTimes() {
  for (const time of document.querySelectorAll("time")) {
    time.textContent = ("day" in time.dataset ? asADay : readable).format(new Date(time.dateTime));
  }
  for (const clock of all("[data-seconds]")) {
    clock.dataset.endsAt = `${Date.now() + 1000 * Number(clock.dataset.seconds)}`;
    delete clock.dataset.seconds;
  }
  tick();
}

/** @param {HTMLInputElement} input */
function typeInLocalTime(input) {
  const stored = new Date(`${input.defaultValue}Z`);
  if (stored.getTime()) input.value = toTheMinute(new Date(stored.getTime() - stored.getTimezoneOffset() * 60000));
  input.parentElement?.querySelector(".helptext")?.replaceChildren(`In ${readable.resolvedOptions().timeZone} time.`);
  input.form?.addEventListener("formdata", ({ formData }) => {
    const typed = new Date(input.value);
    if (typed.getTime()) formData.set(input.name, toTheMinute(typed));
  });
}

for (const input of document.querySelectorAll("input")) {
  if (input.type === "datetime-local") typeInLocalTime(input);
}
showTimes();
document.addEventListener("htmx:after:swap", showTimes);
setInterval(tick, 500);
