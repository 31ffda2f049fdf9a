// What this device keeps. It says when that fails, and puts a player's things away when they are no longer signed in.
const WHO = "muster signed in";
const ASIDE = "muster aside ";
const PERSONAL = ["muster edit ", "muster draft ", "muster owned ", "muster marks /b/"];
const FULL = "This device’s storage is full, so your latest taps are only in this page. Keep it open, and free some space.";
const unstored = new Set();

function warn() {
  const alarm = document.getElementById("storage-full");
  if (alarm.hidden === !unstored.size) return;
  Object.assign(alarm, { hidden: !unstored.size, textContent: FULL });
}

/** Gives whether it was stored. If not, the page says so for as long as that lasts. */
function set(key, value) {
  try {
    localStorage.setItem(key, value);
    unstored.delete(key);
  } catch {
    unstored.add(key);
  }
  warn();
  return !unstored.has(key);
}

function remove(key) {
  localStorage.removeItem(key);
  unstored.delete(key);
  warn();
}

/** Else a browser that is short of room, or has not seen the site for a week, may empty it. */
const keepForGood = () => navigator.storage?.persist?.().catch(() => {});

function rename(key, newKey) {
  const value = localStorage.getItem(key);
  localStorage.removeItem(key);
  if (newKey) set(newKey, value);
}

/** What was not sent yet is set aside for its player's return, unless their account is gone. */
function changeHands() {
  const now = document.cookie.match(/(?:^|; )muster_signed_in=(\w+)/)?.[1] ?? "";
  const [was, keysOf] = [localStorage.getItem(WHO) ?? "", (start) => Object.keys(localStorage).filter((key) => key.startsWith(start))];
  if (now === was) return;
  if (was) {
    globalThis.caches?.delete("muster");
    localStorage.removeItem("muster kept"); // Until 3.1 it held the titles of the kept pages.
    for (const key of PERSONAL.flatMap(keysOf)) rename(key, document.cookie.includes("muster_deleted=") ? "" : `${ASIDE}${was} ${key}`);
  }
  for (const key of keysOf(`${ASIDE}${now} `)) rename(key, key.slice(`${ASIDE}${now} `.length));
  if (now) set(WHO, now);
  else remove(WHO);
}

changeHands();
// Another tab has signed out, so this one shows the last player's things.
addEventListener("storage", ({ key, oldValue }) => key === WHO && oldValue && location.reload());
addEventListener("beforeunload", (event) => unstored.size && event.preventDefault());
export const storage = { set, remove, keepForGood };
