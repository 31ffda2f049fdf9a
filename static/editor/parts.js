// Puts an answer into the page. Only the parts that changed are morphed, as a morph reads every id in what it is given.
import htmx from "../vendor/htmx.js";

let morph;
htmx.registerExtension("stubs", {
  init: (api) => (morph = api.morph),
  htmx_before_morph_node: (_, { newNode }) => !newNode.hasAttribute("data-stub"),
});

/** A stub stands for a part that looks the same, and each child of a `data-parts` is a part with an id. */
function update(old, fresh) {
  if (fresh.hasAttribute("data-stub") || old.isEqualNode(fresh)) return old;
  if (!fresh.hasAttribute("data-parts")) {
    const fragment = fresh.ownerDocument.createDocumentFragment();
    fragment.append(fresh);
    morph(old, fragment, false);
    return old;
  }
  const known = new Map([...old.children].map((part) => [part.id, part]));
  const parts = [...fresh.children].map((part) => (known.has(part.id) ? update(known.get(part.id), part) : part));
  const staying = new Set(parts);
  for (const part of known.values()) if (!staying.has(part)) part.remove();
  let next = old.firstElementChild;
  for (const part of parts) {
    if (part === next) next = next.nextElementSibling;
    else old.insertBefore(part, next);
  }
  return old;
}

export function putAnswer(html) {
  const answer = Object.assign(document.createElement("template"), { innerHTML: html });
  for (const fresh of [...answer.content.children]) {
    const old = document.getElementById(fresh.id); // A picker may have been closed meanwhile.
    if (old) update(old, fresh);
  }
}
