// @ts-check
// With no signal, marks each link and button that needs the server. forms.js says so when one is tapped.
import { all } from "../dom.js";

const HANDLED_HERE = ".term, [data-picker], [data-close], [data-show], #kept-copy a";

/** @param {HTMLElement} link */
async function needsSignal(link) {
  if (!(link instanceof HTMLAnchorElement) || link.origin !== location.origin || link.matches(HANDLED_HERE))
    return false;
  return link.pathname !== location.pathname && !(await globalThis.caches?.match(link.pathname, { ignoreVary: true }));
}

async function mark() {
  const isOffline = !navigator.onLine || document.getElementById("kept-copy") !== null;
  for (const marked of isOffline ? [] : all(".needs-signal")) marked.classList.remove("needs-signal");
  if (!isOffline) return;
  for (const button of document.querySelectorAll("button")) {
    const { form } = button;
    const isSent = form && button.type === "submit" && form.method !== "dialog";
    const isLocal = form?.matches("[data-edits], #play form") && !button.hasAttribute("formaction");
    if (isSent && !isLocal) button.classList.add("needs-signal");
  }
  for (const link of all("a[href]")) if (await needsSignal(link)) link.classList.add("needs-signal");
}

for (const name of ["online", "offline"]) addEventListener(name, mark);
document.addEventListener("editor:shown", mark);
mark();
