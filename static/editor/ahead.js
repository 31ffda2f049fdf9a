// @ts-check
// Fetches the pickers that the next tap may open. One is shown only for its own revision, and is then asked for again.
import { all, byId } from "../dom.js";
import { queue } from "../queue.js";

const SETTLED = 300;
const MOST = 6;
const LIKELY = "#add-roster, .unit[open] > .inside > form [data-picker]";
/** @type {Map<string, { revision: string, html: string } | null>} */
const fetched = new Map();
let timer = 0;

const shown = () => /** @type {HTMLInputElement} */ (byId("seen")).value;
const isBusy = () => queue.waiting().length || queue.trouble || document.hidden || byId("picker").hasAttribute("open");

/** One at a time, so that no tap waits behind them. */
async function fetchAhead() {
  const revision = shown();
  for (const opener of all(LIKELY).slice(0, MOST)) {
    const { href } = /** @type {HTMLAnchorElement} */ (opener);
    if (isBusy() || revision !== shown()) return;
    if (fetched.get(href)?.revision === revision) continue;
    fetched.set(href, { revision, html: "" });
    const answer = await queue.ask(href).catch(() => null);
    fetched.set(href, answer?.picker ? answer : null);
  }
}

function fetchSoon() {
  clearTimeout(timer);
  timer = setTimeout(fetchAhead, SETTLED);
}

/** @param {string} href Gives its picker, if that is here for the roster as it is shown. */
export function fetchedAhead(href) {
  const answer = fetched.get(href);
  return answer?.revision === shown() && !queue.waiting().length ? answer.html : "";
}

document.addEventListener("queue:change", fetchSoon);
document.addEventListener("toggle", fetchAhead, true);
fetchAhead();
