// @ts-check
// A tap on a term shows its rule over the page. Without script, the link leads to it.
import { byId, closest, make } from "./dom.js";
import htmx from "./vendor/htmx.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("rule"));
const body = byId("rule-body");

const NO_SIGNAL = "That rule could not be fetched. Check your connection.";

/** @param {HTMLAnchorElement} link With no signal, the device may still have all the rules of its game. */
async function keptRule(link) {
  const [game, id] = link.pathname.split(/\/rules\/(.*)/);
  /** @type {{rows: {name: string, text: string, ids: string[]}[]}} */
  const { rows } = await (await fetch(`${game}/rules.json`)).json();
  const rule = rows.find((row) => row.ids.includes(id));
  return rule ? make("dl", {}, make("dt", {}, rule.name), make("dd", {}, rule.text)) : NO_SIGNAL;
}

/** @param {HTMLAnchorElement} link */
async function showRule(link) {
  if (link.hash) {
    const onThisPage = byId(decodeURIComponent(link.hash.slice(1)));
    if (!onThisPage) return;
    body.replaceChildren(make("dl", {}, ...onThisPage.cloneNode(true).childNodes));
  } else {
    body.textContent = dialog.open ? "Loading…" : "";
    await htmx.ajax("GET", link.href, { source: body, target: body });
    if (!body.childElementCount) body.replaceChildren(await keptRule(link).catch(() => NO_SIGNAL));
  }
  if (!dialog.open) dialog.showModal();
}

/**
 * A dialog's backdrop counts as the dialog itself.
 * @param {MouseEvent} event
 */
function closeOnATapBeside({ target, clientX: x, clientY: y }) {
  if (!(target instanceof HTMLDialogElement)) return;
  const box = target.getBoundingClientRect();
  if (x < box.left || x > box.right || y < box.top || y > box.bottom) target.close();
}

addEventListener("click", closeOnATapBeside);
addEventListener("click", (event) => {
  const link = closest(event, ".term");
  if (!(link instanceof HTMLAnchorElement)) return;
  event.preventDefault();
  showRule(link);
});
