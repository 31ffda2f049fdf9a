// Keyboard shortcuts. Each presses a button that is on the page.
import { byId } from "../dom.js";
import { bestByName } from "../filter.js";
import { queue } from "../queue.js";
import { storage } from "../storage.js";

const singleKeys = byId("single-keys");
const rows = () => [...document.querySelectorAll(".unit:not(.group)")].filter((unit) => !unit.parentElement.closest(".squad, .group:not([open])"));
const current = () => document.activeElement.closest(".row")?.querySelector(":scope > .unit[open]:not(.group)") ?? rows().find((unit) => unit.open);
const press = (name) => byId(`${name}-${current()?.id.slice(2)}`)?.click();

function step(by) {
  const all = rows();
  const at = all.findIndex((unit) => unit.contains(current() ?? null));
  const next = at < 0 ? all.at(by > 0 ? 0 : -1) : all[at + by];
  if (!next) return;
  queue.page.closePicker();
  for (const unit of all) unit.open = unit === next;
  next.querySelector("summary").focus();
}

function leave() {
  if (byId("picker").open) return queue.page.closePicker();
  const unit = current();
  if (!unit) return;
  unit.querySelector("summary").focus();
  unit.open = false;
}

const search = () => (queue.page.wide.matches ? byId("unit-search").select() : byId("add-roster").click());
const SINGLE = { "/": search, j: () => step(1), k: () => step(-1), "+": () => press("grow"), "=": () => press("grow"), "-": () => press("shrink"), delete: () => press("remove") };

function shortcutFor({ key, altKey, ctrlKey, metaKey, shiftKey, target }) {
  const name = key.toLowerCase();
  if (name === "escape") return queue.page.wide.matches && !target.matches("#unit-search") && leave;
  if (name === "enter" && target.matches("#unit-search")) return () => bestByName(byId("recruits"))?.querySelector("button")?.click();
  const isTyping = target.matches("input:not([type=checkbox], [type=radio]), textarea, select");
  if (isTyping && !(target.matches("#unit-search") && (ctrlKey || metaKey))) return null;
  if (ctrlKey || metaKey) return { z: () => byId(shiftKey ? "redo" : "undo").click(), y: () => byId("redo").click() }[name];
  if (altKey) return { arrowup: () => press("up"), arrowdown: () => press("down") }[name];
  return singleKeys.checked && SINGLE[name];
}

addEventListener("keydown", (event) => {
  const act = event.key && !document.querySelector("dialog:modal") && shortcutFor(event);
  if (!act) return;
  event.preventDefault();
  act();
});
singleKeys.checked = !localStorage["muster no single keys"];
singleKeys.addEventListener("change", () => storage.set("muster no single keys", singleKeys.checked ? "" : "yes"));
