// @ts-check
// A report is drawn by the server, so taps that wait on this device are sent first, or else the page says that it is old.
import { byId } from "../dom.js";
import { keptLog } from "./kept.js";
import { AT_ONCE, exchange } from "./sending.js";

const note = byId("waiting-taps");
const home = note.dataset.home ?? "";
const kept = keptLog(home);

async function send() {
  const { marks, arrived } = kept.read();
  const waiting = marks.filter((mark) => !arrived.has(mark.id));
  note.hidden = !waiting.length;
  if (!waiting.length) return;
  for (let at = 0; at < waiting.length; at += AT_ONCE) {
    const some = waiting.slice(at, at + AT_ONCE);
    await exchange(home, Number(note.dataset.upTo), some);
    kept.add(
      [],
      some.map((mark) => mark.id),
    );
  }
  if (kept.read().arrived.has(waiting[0].id)) location.reload(); // A full storage must not reload it for ever.
}

const tryToSend = () => send().catch(() => {}); // The note stays.
addEventListener("online", tryToSend);
tryToSend();
