// @ts-check
// Keeps the log in step with the server's, and so with the other phones'.
import { byId } from "../dom.js";
import { battle } from "./battle.js";
import { keptLog } from "./kept.js";
import { kept, log } from "./log.js";
import { AT_ONCE, exchange, Refusal } from "./sending.js";

const ASK_EVERY = 2500;
const first = /** @type {News} */ (battle.news);
const onServer = new Set(first.marks.map((mark) => mark.id));
const { arrived } = kept.read();
// Those that arrived before a reload but are not in the page are sent again, as the server may have been restored.
const unsent = new Map(log.all().flatMap((mark) => (onServer.has(mark.id) ? [] : [[mark.id, mark]])));
let upTo = first.upTo;
let atOnce = AT_ONCE;
let refused = "";
let isAsking = false;
let timer = 0;

/** @param {string} words */
const say = (words) => byId("signal").replaceChildren(words);

/**
 * @param {News} news
 * @param {Mark[]} sent
 */
function take(news, sent) {
  const ids = [...new Set([...sent, ...news.marks].map((mark) => mark.id))];
  const newlyArrived = ids.filter((id) => !arrived.has(id));
  for (const id of ids) {
    unsent.delete(id);
    arrived.add(id);
  }
  log.take(news, newlyArrived);
  upTo = news.upTo;
}

/**
 * A mark that Muster refuses is found by halving, and then stays on this device, so that it holds up no other.
 * @param {Mark[]} sent
 * @param {string} reason
 */
function narrowDown(sent, reason) {
  atOnce = Math.ceil(sent.length / 2);
  if (sent.length > 1) return;
  unsent.delete(sent[0].id);
  refused = `“${sent[0].label}” is only on this phone. ${reason}`;
}

async function ask() {
  if (isAsking) return;
  isAsking = true;
  clearTimeout(timer);
  const sent = [...unsent.values()].slice(0, atOnce);
  let pause = ASK_EVERY;
  try {
    const news = await exchange(battle.home, upTo, sent);
    take(news, sent);
    atOnce = AT_ONCE;
    say(refused || "Saved for all players");
    document.getElementById("kept-copy")?.remove();
    if (unsent.size) pause = 0;
    if (news.setup !== first.setup) location.reload(); // Someone has joined, or the scenario is another.
  } catch (error) {
    const count = [...unsent.keys()].filter((id) => !arrived.has(id)).length;
    if (error instanceof Refusal && error.isForTheMarks && sent.length) narrowDown(sent, error.message);
    if (error instanceof Refusal && error.message) say(`Not saved. ${error.message}`);
    else say(count ? `No signal: ${count} to send` : "No signal");
  }
  isAsking = false;
  if (!document.hidden || unsent.size) timer = setTimeout(ask, pause);
}

/** A game that began on this device alone is this battle now, so the roster's own table starts afresh. */
function forgetItsBeginning() {
  const before = keptLog(battle.roster ?? battle.home);
  const { marks } = before.read();
  if (!battle.roster || !marks.length || !marks.every((mark) => onServer.has(mark.id))) return;
  before.clear();
  localStorage.removeItem(`muster play ${battle.roster}`);
}

document.addEventListener("log:own", (event) => {
  for (const mark of /** @type {CustomEvent<Mark[]>} */ (event).detail) unsent.set(mark.id, mark);
  ask();
});
// Another tab's marks are sent from here too, as it may have been closed with no signal.
addEventListener("storage", ({ key }) => {
  for (const mark of key && kept.has(key) ? kept.partAt(key).marks : []) {
    if (!arrived.has(mark.id)) unsent.set(mark.id, mark);
  }
});
forgetItsBeginning();
take({ ...first, secrets: log.secrets() }, []);
for (const name of ["online", "visibilitychange"]) addEventListener(name, ask);
ask();
