// The one queue of edits. It lives in the browser's storage, so it outlasts a dead signal, a reload and a closed tab.
// One edit is in flight at a time, and it leaves only when Muster has answered it. Any page may send it, even twice:
// its token makes the server apply it once.
import { storage } from "./storage.js";

const PREFIX = "muster edit ";
const PATIENCE = 15000;
const LONGEST_PAUSE = 4000;
const unstored = {}; // What a full storage would not take.
let isSending = false;
let failures = 0;
let timer = null;
let clock = 0;

/** No answer from Muster itself, so the request must be made again. */
class Unanswered extends Error {}

const randomPart = () => crypto.getRandomValues(new Uint32Array(1))[0].toString(16).padStart(8, "0");
const tab = (sessionStorage["muster tab"] ||= randomPart());
const announce = (name, detail) => document.dispatchEvent(new CustomEvent(`queue:${name}`, { detail }));

function all() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  const stored = keys.map((key) => JSON.parse(localStorage.getItem(key))).filter(Boolean);
  return [...stored, ...Object.values(unstored)].sort((a, b) => a.at - b.at);
}

const waiting = () => all().filter((edit) => !edit.refusal && !edit.notice);

function forget(edit) {
  delete unstored[edit.token];
  storage.remove(PREFIX + edit.token);
}

function keep(edit) {
  delete unstored[edit.token];
  if (storage.set(PREFIX + edit.token, JSON.stringify(edit))) return;
  localStorage.removeItem(PREFIX + edit.token);
  unstored[edit.token] = edit;
}

const newest = () => (clock = Math.max(clock, all().at(-1)?.at ?? 0));

/**
 * `edit` has the roster's `home`, a `url`, its `form` and a `label`. The saves of one stretch of typing share a `run`.
 * One with a `refusal` or a `notice` is not sent: it stays until the player has read it.
 */
function add(edit) {
  clock = Math.max(Date.now(), newest() + 1);
  const added = { ...edit, at: clock, token: `${tab}-${edit.run ?? randomPart()}-${randomPart()}` };
  keep(added);
  pump();
  announce("change");
  return added;
}

async function ask(url, options = {}) {
  const csrf = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
  const headers = { "HX-Request": "true", "X-CSRFToken": csrf };
  const stop = new AbortController();
  const patience = setTimeout(() => stop.abort(), PATIENCE);
  let response, html;
  try {
    response = await fetch(url, { ...options, headers, signal: stop.signal });
    html = await response.text();
  } catch {
    throw new Unanswered("Muster cannot be reached.");
  } finally {
    clearTimeout(patience);
  }
  // A proxy or a Wi-Fi sign-in page answers too, but without these headers.
  const said = (name) => decodeURIComponent(response.headers.get(`Muster-${name}`) ?? "");
  const answer = { html, revision: said("Revision"), refusal: said("Refusal"), notice: said("Notice"), picker: said("Picker"), row: said("Row"), arrived: said("Arrived"), clash: said("Clash") };
  const isFinal = answer.revision || (answer.refusal && [400, 404, 413].includes(response.status));
  if (!isFinal) throw new Unanswered(answer.refusal || "Muster cannot be reached.");
  return answer;
}

/** Whether a later edit ends what was said of an earlier one. Typed text stays until its own field is saved. */
function isOutlived(old, edit, refusal) {
  if (!old.refusal || old.home !== edit.home) return false;
  const wasSeen = old.toldAt < edit.at;
  if (old.run) return old.run === edit.run || (wasSeen && old.field === edit.field);
  if (old.text) return false;
  return wasSeen || (old.refusal === refusal && old.label === edit.label);
}

async function send(edit) {
  const page = queue.page?.home === edit.home ? queue.page : null;
  const form = Object.entries({ ...edit.form, token: edit.token, shown: page?.shown() ?? 0 });
  const body = new URLSearchParams(form.flatMap(([name, values]) => [values].flat().map((value) => [name, value])));
  const asked = ask(edit.url, { method: "POST", body });
  keep({ ...edit, isSent: true }); // Storage is slow, so the request leaves first.
  const answer = await asked;
  await page?.show(answer, edit);
  const { refusal, notice } = answer;
  all().filter((old) => isOutlived(old, edit, refusal)).forEach(forget);
  // A form that is sent again with the token of its clash has shown both values.
  if (refusal || notice) keep({ ...edit, form: { ...edit.form, told: answer.clash }, refusal, notice, toldAt: Date.now() });
  else forget(edit);
  announce("answer", { edit, refusal, clash: answer.clash });
}

/** Sends what waits, oldest first; then lets the page look at the roster if it wants to. */
async function pump() {
  if (isSending) return;
  isSending = true;
  clearTimeout(timer);
  try {
    for (;;) {
      const [edit, next] = waiting();
      const wantsLook = queue.page?.wantsLook();
      // While the player types, a newer save may take this one's place. So another tab keeps well clear of it.
      const isOwn = edit?.token.startsWith(tab);
      const pause = edit?.due - Date.now() + (isOwn ? 0 : 1000);
      if (pause > 0 && pause < LONGEST_PAUSE && !next && !(isOwn && wantsLook)) {
        timer = setTimeout(pump, pause);
        break;
      }
      if (edit) await send(edit);
      else if (wantsLook) await queue.page.look();
      else break;
      [failures, queue.trouble] = [0, ""];
      if (waiting().length || queue.page?.wantsLook()) announce("change"); // Else the end of this loop does.
    }
  } catch (error) {
    timer = setTimeout(pump, Math.min(500 * 2 ** failures++, LONGEST_PAUSE));
    if (!(error instanceof Unanswered)) throw error;
    queue.trouble = error.message;
  } finally {
    isSending = false;
    announce("change");
  }
}

/** The player takes an edit back, or has read what became of it. */
function drop(edit) {
  const isPart = (other) => other.token === edit.token || (edit.run && other.run === edit.run && !edit.refusal && !edit.notice);
  all().filter(isPart).forEach(forget);
  announce("gone", edit);
  announce("change");
  pump();
}

addEventListener("storage", ({ key, oldValue, newValue }) => {
  if (!key?.startsWith(PREFIX)) return;
  const [was, now] = [JSON.parse(oldValue), JSON.parse(newValue)];
  if (was?.isSent && (!now || now.refusal || now.notice)) announce("gone", was);
  if (now) setTimeout(pump, LONGEST_PAUSE); // In case its own tab is closed before then.
  announce("change");
});
addEventListener("online", pump);
addEventListener("DOMContentLoaded", pump);
document.addEventListener("visibilitychange", pump);

// `page` is the editor, if this is one. `trouble` says why the last request failed.
export const queue = { all, waiting, add, forget, drop, ask, pump, newest, randomPart, page: null, trouble: "" };
