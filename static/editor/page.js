// The editor is always the newest answer, morphed in so that focus, caret, folds and scroll stay.
import { byId } from "../dom.js";
import { filterRows } from "../filter.js";
import { queue } from "../queue.js";
import { fetchedAhead } from "./ahead.js";
import { putAnswer } from "./parts.js";
import { taps } from "./taps.js";

const LOOK_EVERY = 30000;
const home = location.pathname.replace(/edit\/$/, "");
const picker = byId("picker");
const pickerBody = () => picker.firstElementChild;
const blankPicker = () => document.importNode(byId("blank-picker").content.firstElementChild, true);
const wide = matchMedia("(min-width: 62rem) and (scripting: enabled)"); // As in editor.css: three panes.
const shown = () => byId("seen").value;
let open = null; // The picker: its `opener`, its `url`, and the `revision` that it shows.
let staleMarks = byId("kept-copy") ? 1 : 0; // Reasons to think that the page is behind.
let refreshDue = false;
let isHeld = false; // An answer was not shown, as it would have taken a field from under the player's fingers.
let isGone = false; // It was deleted, or this browser was shut out.

const isInView = (element) => element?.id && element.getBoundingClientRect().bottom > 0 && element.getBoundingClientRect().top < innerHeight;

/** Notes where some elements are. Calling the result scrolls the first that is left back to its place. */
function steady(scroller, elements) {
  const tops = elements.filter(isInView).map((element) => [element, element.getBoundingClientRect().top]);
  return () => {
    const [element, top] = tops.find(([element]) => element.isConnected) ?? [];
    if (element) scroller.scrollBy(0, element.getBoundingClientRect().top - top);
  };
}

function morph(html) {
  const [focused, tapped] = [document.activeElement, taps.lastTapped()];
  const atWork = open ? [open.opener.closest(".unit")] : [focused.matches("[data-saves]") ? focused : tapped];
  const unit = (open?.opener ?? focused).closest(".row")?.firstElementChild;
  const putBack = [
    steady(wide.matches ? byId("list") : window, [...atWork, unit].filter((one) => !wide.matches || !one?.closest(".unit:not(.group) > .inside"))),
    steady(picker, picker.contains(tapped ?? null) ? [tapped] : []),
  ];
  putAnswer(html);
  const title = `${byId("heading").querySelector("h1").textContent} · Muster`;
  if (document.title !== title) document.title = title;
  requestAnimationFrame(() => putBack.forEach((put) => put())); // By then the page is laid out just once.
  if (focused !== document.body && document.activeElement === document.body) {
    const near = open ? byId("picker-title") : unit?.isConnected ? unit.querySelector("summary") : byId("verdict");
    (focused.isConnected ? focused : near).focus({ preventScroll: true });
  }
  const filter = picker.querySelector("[data-filter]");
  if (filter) filterRows(filter);
}

/** A model that got a choice alone may become like others, and its picker is still for it alone. */
function withScope(address) {
  const url = new URL(address);
  url.searchParams.set("scope", byId("choices").elements.scope.value);
  return url.href;
}

/** Shows where a unit has been put. */
function point(unit) {
  unit?.firstElementChild.scrollIntoView({ block: "nearest" });
  unit?.animate([{ outline: "4px solid var(--gold)" }, { outline: "4px solid #0000" }], 1500);
}

/** A model that becomes like others joins their row, and a name may pass through that as it is typed. */
function takesTheField(html) {
  const field = document.activeElement;
  if (!field.matches(".unit [data-saves]") || !html.includes('id="editor"')) return false;
  const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
  for (let part = field; part; part = part.parentElement.closest(".row")) {
    const fresh = content.getElementById(part.id);
    if (fresh && (part === field || fresh.hasAttribute("data-stub"))) return false;
  }
  return true;
}

/** `upTo` is the time of the newest edit that the answer is sure to include. */
async function show(answer, edit, upTo = edit.at) {
  await taps.landed();
  if (edit?.url === location.pathname || !edit) isGone = !answer.revision && !open;
  if (answer.revision) byId("kept-copy")?.remove();
  const followsTyping = edit ? !answer.refusal : isHeld;
  isHeld = Boolean(answer.revision) && followsTyping && takesTheField(answer.html);
  if (isHeld) return;
  const wasOpen = answer.row && document.querySelector(".unit:not(.group)[open]");
  if (answer.revision && answer.html.trim()) morph(answer.html);
  if (wasOpen) byId(`u-${answer.row}`)?.toggleAttribute("open", true);
  const hasRoom = wide.matches || !(open || edit?.form.picker || taps.lastTapped()?.matches(".fix"));
  if (answer.arrived && hasRoom) requestAnimationFrame(() => point(byId(`u-${answer.arrived}`)));
  if (open && answer.picker === pickerBody().id) Object.assign(open, { revision: answer.revision, url: withScope(open.url) });
  else if (open && (edit ? edit.at > open.since && edit.form.picker : answer.refusal)) closePicker();
  requestAnimationFrame(taps.answered);
  document.dispatchEvent(new CustomEvent("editor:shown", { detail: { edit, upTo } }));
}

async function look() {
  const [marksBefore, asked, upTo] = [staleMarks, open, queue.newest()];
  const url = new URL(open?.url ?? location.pathname, location);
  url.searchParams.set("shown", shown());
  refreshDue = false;
  const answer = await queue.ask(url);
  staleMarks -= marksBefore;
  if (asked !== open) return markStale(); // The answer is about a picker that the player has left.
  const isNews = answer.refusal && !queue.all().some((edit) => edit.notice === answer.refusal);
  if (isNews) queue.add({ home, label: open ? "That did not open" : document.title, notice: answer.refusal });
  await show(answer, null, upTo);
}

function openPicker(opener) {
  open = { opener, url: opener.href, revision: null, since: queue.newest() };
  const ready = Object.assign(document.createElement("div"), { innerHTML: fetchedAhead(opener.href) }).firstElementChild;
  pickerBody().replaceWith(ready ?? Object.assign(blankPicker(), { id: opener.dataset.picker }));
  if (!picker.open) picker[wide.matches ? "show" : "showModal"]();
  document.documentElement.classList.add("is-picking");
  if (!history.state?.picker) {
    history.scrollRestoration = "manual";
    history.replaceState({ below: true }, "");
    history.pushState({ picker: true }, "");
    history.scrollRestoration = "auto";
  }
  byId("picker-title").focus();
  queue.pump();
}

/** A picker has an entry in the history, so that Back closes it. One that was closed by a tap leaves its entry for the next. */
function wentBack({ state }) {
  if (!state?.below) return;
  history.replaceState(null, "");
  history.scrollRestoration = "auto";
  if (open) closePicker();
  else history.back();
}

function closePicker({ keepsFocus = false } = {}) {
  const opener = open?.opener;
  open = null;
  picker.close();
  document.documentElement.classList.remove("is-picking");
  pickerBody().replaceWith(document.createElement("div"));
  if (!keepsFocus) (opener?.isConnected ? opener : byId("verdict")).focus({ preventScroll: true });
  document.dispatchEvent(new CustomEvent("queue:change"));
}

/** While edits wait, the total and the verdict say so. */
function drawWaiting() {
  const waiting = queue.waiting().filter((edit) => edit.home === home);
  const words = waiting.length ? (queue.trouble ? "Not saved" : "Saving…") : isGone ? "Not saved" : staleMarks || isHeld ? (queue.trouble ? "Not checked" : "Checking…") : "";
  document.body.classList.toggle("unsaved", Boolean(words));
  for (const verdict of document.querySelectorAll("[data-verdict]")) {
    const text = words || verdict.dataset.verdict;
    if (verdict.textContent !== text) verdict.textContent = text;
  }
  byId("undo").toggleAttribute("disabled", !(waiting.length || "can" in byId("undo").dataset));
  byId("redo").toggleAttribute("disabled", !(waiting.some((edit) => edit.form.do === "undo") || "can" in byId("redo").dataset));
  const loading = picker.querySelector("[data-loading]");
  if (loading) loading.textContent = queue.trouble ? `${queue.trouble} The choices open as soon as it can be.` : "Loading…";
}

function markStale() {
  staleMarks += 1;
  queue.pump();
}

function requestRefresh() {
  refreshDue = !document.hidden;
  queue.pump();
}

queue.page = {
  home,
  show,
  look,
  shown,
  wide,
  closePicker: (options) => open && closePicker(options),
  isBehind: () => staleMarks > 0,
  wantsLook: () => staleMarks > 0 || refreshDue || (open !== null && open.revision !== shown()),
};
document.addEventListener("queue:change", drawWaiting);
document.addEventListener("queue:gone", ({ detail: edit }) => edit.home === home && !edit.refusal && !edit.notice && markStale());
addEventListener("focusout", () => isHeld && setTimeout(markStale));
addEventListener("popstate", wentBack);
wide.addEventListener("change", () => open && closePicker());
addEventListener("pageshow", (event) => event.persisted && markStale());
// Another device may have edited meanwhile.
for (const name of ["focus", "online", "visibilitychange"]) addEventListener(name, requestRefresh);
setInterval(requestRefresh, LOOK_EVERY);

document.addEventListener("click", (event) => {
  const control = event.target.closest("a, button");
  // On an iPhone a tap leaves the focus in a field, which would then keep its text through an undo.
  if (control && document.activeElement.matches("[data-saves]")) document.activeElement.blur();
  if (!control?.matches("[data-picker], [data-close], [data-show]")) return;
  event.preventDefault();
  if (control.dataset.picker) return openPicker(control);
  if (!control.dataset.show) return closePicker();
  const unit = byId(control.dataset.show);
  if (open) closePicker();
  for (let fold = unit; fold; fold = fold.parentElement.closest("details")) fold.open = true;
  unit.querySelector("summary").focus({ preventScroll: true });
  unit.scrollIntoView();
});
picker.addEventListener("close", () => open && !picker.open && closePicker());
picker.addEventListener("change", ({ target }) => {
  if (!target.closest("[data-reloads]")) return;
  const aim = new URLSearchParams(new FormData(picker.querySelector("#aim form") ?? undefined));
  open = { ...open, url: withScope(`${open.opener.href}?${aim}`), revision: null };
  queue.pump();
});
drawWaiting();
