// @ts-check
// Buttons that copy a field, and links that copy the text at their address.
import { closest } from "./dom.js";

const COPIED = "Copied ✓";

/** @param {string} url */
async function textAt(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(response.status === 404 ? "Not copied: it is gone" : "Not copied: try again");
  return new Blob([await response.text()], { type: "text/plain" });
}

/**
 * Safari lends the clipboard only during the tap itself, so a text that is still to come is given as a promise.
 * @param {string} url
 * @returns {Promise<string | undefined>} What to say, unless the text was opened instead.
 */
async function copyLink(url) {
  // Browsers lend it only to HTTPS and localhost.
  if (navigator.clipboard?.write) {
    const text = textAt(url);
    const writing = navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
    const [fetched, written] = await Promise.allSettled([text, writing]);
    if (fetched.status === "rejected") {
      return fetched.reason instanceof TypeError ? "Not copied: no signal" : fetched.reason.message;
    }
    if (written.status === "fulfilled") return COPIED;
  }
  location.assign(url);
}

/** @param {string} selector */
async function copyField(selector) {
  const field = /** @type {HTMLInputElement} */ (document.querySelector(selector));
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    field.select();
    if (!document.execCommand("copy")) return "Copy it by hand";
  }
  return COPIED;
}

addEventListener("click", async (event) => {
  const control = closest(event, "[data-copy]");
  if (!control) return;
  event.preventDefault();
  control.dataset.label ||= control.textContent;
  const { copy, label } = control.dataset;
  const outcome = await (copy ? copyField(copy) : copyLink(control.getAttribute("href") ?? ""));
  control.textContent = outcome ?? label;
  setTimeout(() => control.replaceChildren(label), 3000);
});
