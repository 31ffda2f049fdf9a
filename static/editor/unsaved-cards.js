// @ts-check
// The editor says which cards were typed and never saved. draft.js keeps them.
import { byId, make } from "../dom.js";

/** @param {string} key A draft's key in the storage, which ends in the address of its form. */
function linkTo(key) {
  const href = key.split(" ")[2];
  return make("a", { href }, new URL(href, location.href).searchParams.get("model") || "a new model");
}

const keys = Object.keys(localStorage).filter((key) => key.startsWith(`muster draft ${location.pathname}`));
const links = keys.map(linkTo).flatMap((link, at) => (at ? [", ", link] : [link]));

document.querySelector(".draft")?.remove(); // A page that was kept for offline use has an older one.
if (links.length) {
  const words = "Typed but not saved, so not counted here: the card of ";
  byId("bench").before(make("p", { className: "note warning draft" }, words, ...links, "."));
}
