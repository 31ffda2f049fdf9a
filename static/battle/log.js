// @ts-check
// The log of marks on this page, and the state that it folds to. sync.js keeps it in step with a battle's.
import { storage } from "../storage.js";
import { battle } from "./battle.js";
import { keptLog, random } from "./kept.js";
import { apply, byTime, FINISHED, fold, standing, untilFinished } from "./marks.js";
import { scorerFor } from "./score.js";

const LABEL = 200;
export const kept = keptLog(battle.home);
const device = localStorage.getItem("muster device") ?? random();
/** @type {Map<string, Mark>} */
const marks = new Map();
/** @type {Mark[]} */
let ordered = [];
/** @type {Mark[]} */
let counted = [];
/** @type {Set<string>} A mark may arrive after its undo. */
let undone = new Set();
let hasEnded = false;
let state = fold([]);
let secrets = kept.read().secrets;

const announce = () => document.dispatchEvent(new CustomEvent("log:change"));

/** @param {Mark[]} some Gives those that were new. Most come last in time, and are folded in without the others. */
function merge(some) {
  const fresh = some.filter((mark) => !marks.has(mark.id) && marks.set(mark.id, mark)).sort(byTime);
  if (!fresh.length) return fresh;
  const last = ordered.at(-1);
  const comeLast = last && byTime(last, fresh[0]) < 0 && !hasEnded;
  if (comeLast && fresh.every((mark) => mark.kind !== "undo" && mark.key !== FINISHED && !undone.has(mark.id))) {
    for (const mark of fresh) {
      ordered.push(mark);
      counted.push(mark);
      apply(state, mark);
    }
    state = { ...state }; // What is worked out from a state is remembered by it.
  } else {
    refold();
  }
  return fresh;
}

function refold() {
  ordered = [...marks.values()].sort(byTime);
  undone = new Set(ordered.filter((mark) => mark.kind === "undo").map((mark) => mark.key));
  counted = standing(ordered);
  hasEnded = Boolean(counted.findLast(({ kind, key }) => kind === "set" && key === FINISHED)?.value);
  state = fold(counted);
}

/**
 * The marks of one tap share their time, and are taken back together.
 * @param {string} label
 * @param {Draft[]} drafts
 */
function add(label, ...drafts) {
  const at = Math.max(Date.now(), (ordered.at(-1)?.at ?? 0) + 1);
  const tap = `${device}-${random()}${random()}`;
  const words = [...label].slice(0, LABEL).join("");
  const made = drafts.map(([kind, key, value = 0, once = ""], place) => {
    return { id: `${tap}-${place.toString(36).padStart(3, "0")}`, at, kind, key, value, label: words, once };
  });
  kept.add(merge(made));
  announce();
  document.dispatchEvent(new CustomEvent("log:own", { detail: made }));
}

/** @param {Mark} mark */
const isOwn = (mark) => mark.id.startsWith(`${device}-`);

function lastOwn() {
  const end = counted.findLastIndex(isOwn);
  const start = counted.findLastIndex((mark) => mark.at < counted[end]?.at);
  return counted.slice(start + 1, end + 1).filter(isOwn);
}

function takeBack(some = lastOwn()) {
  if (some.length) add(`Took back: ${some[0].label}`, ...some.map((mark) => /** @type {Draft} */ (["undo", mark.id])));
}

/** For a game that is on this device alone. Its new seed also keeps an older release's game from coming back. */
function clear() {
  kept.clear();
  marks.clear();
  ordered = [];
  kept.add(merge([{ id: `seed-${random()}`, at: 0, kind: "set", key: "seed", value: random(), label: "" }]));
  announce();
}

/**
 * @param {News} news
 * @param {string[]} arrived The ids that are now known to be on the server.
 */
function take(news, arrived) {
  const fresh = merge(news.marks);
  kept.add(fresh, arrived);
  if (news.secrets) {
    secrets = news.secrets;
    kept.keepSecrets(secrets);
  }
  if (fresh.length || news.secrets) announce();
}

addEventListener("storage", ({ key, newValue }) => {
  if (!key || !kept.has(key)) return;
  if (newValue === null && !battle.news) {
    marks.clear(); // Another tab has begun a new game.
    kept.startAgain();
    refold();
    merge(kept.read().marks);
  } else {
    merge(kept.partAt(key).marks);
  }
  announce();
});

storage.set("muster device", device);
storage.keepForGood();
merge([...(battle.news?.marks ?? []), ...kept.read().marks]);
// A page that was kept for offline use may be older than the secrets that came later.
secrets = { ...secrets, ...battle.news?.secrets };

export const log = {
  add,
  clear,
  take,
  takeBack,
  lastOwn,
  isOwn,
  state: () => state,
  standing: () => counted,
  all: () => ordered,
  secrets: () => secrets,
  /** How many were made after the result was agreed. */
  late: () => (state.values[FINISHED] ? ordered.slice(untilFinished(ordered).length) : []),
  seed: () => state.values.seed ?? (battle.news ? battle.home : `${battle.home} ${device}`),
};
export const score = scorerFor(battle, log.secrets);

/** @param {() => void} show Runs now, and whenever the log changes. */
export function follow(show) {
  document.addEventListener("log:change", show);
  show();
}
