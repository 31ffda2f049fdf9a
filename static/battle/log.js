// The log of marks, as in rosters/battles/marks.py. It is kept on this device, and in a battle on the server too.
import { storage } from "../storage.js";
import { battle } from "./battle.js";
import { scorerFor } from "./score.js";

const ASK_EVERY = 2500;
const PATIENCE = 10000;
const AT_ONCE = 400;
const KEY = `muster marks ${battle.home}`;
const random = () => crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
const device = localStorage.getItem("muster device") ?? random();
const marks = new Map();
const saved = new Set(); // The ids that the server has.
const arrived = new Set(); // And those that it had before a reload. They are sent again, as it may have been restored.
let secrets = {};
let upTo = 0;
let isStored = true;
let isAsking = false;
let timer = null;

const ordered = () => [...marks.values()].sort((a, b) => a.at - b.at || (a.id < b.id ? -1 : 1));
const unsent = () => ordered().filter((mark) => !saved.has(mark.id));
const announce = () => document.dispatchEvent(new CustomEvent("log:change"));
const say = (words) => document.getElementById("signal")?.replaceChildren(words);

/** Another tab may have written meanwhile, so what is stored is merged in first. */
function load() {
  const stored = JSON.parse(localStorage.getItem(KEY)) ?? { marks: [], secrets: {} };
  for (const mark of stored.marks) marks.set(mark.id, mark);
  for (const id of stored.arrived ?? []) arrived.add(id);
  secrets = { ...stored.secrets, ...secrets };
}

function store() {
  storage.set("muster device", device);
  isStored = storage.set(KEY, JSON.stringify({ marks: ordered(), secrets, arrived: [...new Set([...arrived, ...saved])] }));
  announce();
}

function take(news) {
  for (const mark of news.marks) {
    marks.set(mark.id, mark);
    saved.add(mark.id);
  }
  secrets = news.secrets ?? secrets;
  upTo = news.upTo;
}

/** Those that are not taken back, oldest first. */
function standing() {
  const undone = new Set(ordered().filter((mark) => mark.kind === "undo").map((mark) => mark.key));
  return ordered().filter((mark) => mark.kind !== "undo" && !undone.has(mark.id));
}

function fold(some = standing()) {
  const state = { turn: 1, sums: {}, values: {} };
  for (const { kind, key, value } of some) {
    if (kind === "add") state.sums[key] = (state.sums[key] ?? 0) + (+value || 0);
    else if (key === "turn") state.turn = Math.max(state.turn, +value || 0);
    else state.values[key] = value;
  }
  return state;
}

/** The marks of one tap share their time, and are taken back together. Each is [kind, key, value]. */
function add(label, ...made) {
  load();
  const at = Math.max(Date.now(), (ordered().at(-1)?.at ?? 0) + 1);
  for (const [kind, key, value = 0] of made) {
    const id = `${device}-${random()}${random()}`;
    marks.set(id, { id, at, kind, key, value, label: [...label].slice(0, 200).join("") });
  }
  store();
  ask();
}

function lastOwn() {
  const own = standing().filter((mark) => mark.id.startsWith(`${device}-`));
  return own.filter((mark) => mark.at === own.at(-1).at);
}

const takeBack = (some = lastOwn()) => some.length && add(`Took back: ${some[0].label}`, ...some.map((mark) => ["undo", mark.id]));

/** For a game that is on this device alone. One mark stays, so that an older release's game does not come back. */
function clear() {
  storage.remove(KEY);
  marks.clear();
  marks.set("new", { id: "new", at: 0, kind: "set", key: "turn", value: 1, label: "" });
  store();
}

async function ask() {
  if (!battle.news || isAsking) return;
  isAsking = true;
  clearTimeout(timer);
  const sent = unsent().slice(0, AT_ONCE);
  let pause = ASK_EVERY;
  try {
    const headers = { "HX-Request": "true", "X-CSRFToken": document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "" };
    const posted = sent.length ? { method: "POST", body: JSON.stringify(sent) } : {};
    const response = await fetch(`${battle.home}marks/?since=${upTo}`, { ...posted, headers, signal: AbortSignal.timeout(PATIENCE) });
    if (!response.ok) throw new RangeError(decodeURIComponent(response.headers.get("Muster-Refusal") ?? ""));
    const news = await response.json();
    for (const mark of sent) saved.add(mark.id);
    load();
    take(news);
    if (news.marks.length || news.secrets) store();
    say("In step");
    document.getElementById("kept-copy")?.remove();
    if (unsent().length) pause = 0;
    if (news.setup !== battle.news.setup) location.reload(); // Someone has joined, or the scenario is another.
  } catch (error) {
    const count = unsent().filter((mark) => !arrived.has(mark.id)).length;
    const waiting = count ? `: ${count} to send` : "";
    say(error instanceof RangeError && error.message ? `Not in step. ${error.message}` : `No signal${waiting}`);
  }
  isAsking = false;
  if (!document.hidden || unsent().length) timer = setTimeout(ask, pause);
}

storage.keepForGood();
load();
if (battle.news) {
  // A page that was kept for offline use may be older than the secrets that came later.
  const later = secrets;
  take(battle.news);
  secrets = { ...later, ...secrets };
}
addEventListener("storage", ({ key }) => {
  if (key !== KEY) return;
  if (!battle.news && isStored) marks.clear(); // It may be a new game.
  load();
  announce();
});
for (const name of ["online", "visibilitychange", "DOMContentLoaded"]) addEventListener(name, ask);
export const log = { add, clear, fold, standing, lastOwn, takeBack, random, secrets: () => secrets, latest: () => ordered().at(-1), isEmpty: () => !marks.size };
export const score = scorerFor(battle, log.secrets);
