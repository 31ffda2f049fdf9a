// Keeps the editor as it last looked, for the service worker to show after a reload with no signal.
import { queue } from "../queue.js";
import { storage } from "../storage.js";

let timer = null;

async function keep() {
  const page = document.documentElement.cloneNode(true);
  page.className = "";
  for (const marked of page.querySelectorAll(".needs-signal")) marked.classList.remove("needs-signal");
  page.querySelector("body").append(page.querySelector("#waiting"));
  page.querySelector("#picker").removeAttribute("open");
  page.querySelector("#picker > div").replaceChildren();
  for (const note of page.querySelectorAll("main > .note, .no-signal, #tip > *")) note.remove();
  const headers = { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": "script-src 'self'", Date: new Date().toUTCString() };
  await (await caches.open("muster")).put(location.pathname, new Response(`<!DOCTYPE html>${page.outerHTML}`, { headers }));
}

// Copying the page takes a few frames, which a tap that waits for its answer must not pay for.
const keepIfIdle = () => queue.waiting().length || document.getElementById("kept-copy") || keep().catch(() => {});

function keepSoon() {
  clearTimeout(timer);
  timer = setTimeout(keepIfIdle, 1000);
}

storage.keepForGood();
// Only HTTPS and localhost have a service worker. It has the first copy, with all that the page needs.
if ("serviceWorker" in navigator) document.addEventListener("editor:shown", keepSoon);
