// A game that releases 1 and 2 kept on this device becomes marks. What they stored is left as it is.
import { battle } from "./battle.js";
import { log } from "./log.js";

const old = JSON.parse(localStorage.getItem(`muster play ${battle.home}`));
if (old && !log.all().length) {
  const { "game kills": kills, "game my bonus": mine, "game their bonus": theirs, ...ticks } = old.marks;
  const thisTurn = (key) => (/^\S+ (order \d+|special)$/.test(key) ? `${key} @${old.turn}` : key);
  const marks = [
    ["set", "turn", old.turn],
    ["set", "0 points", (+kills || 0) + (+mine || 0)],
    ["set", "1 points", +theirs || 0],
    ...old.arrivals.map(({ id, like }) => ["set", `0 ${id} arrives`, like]),
    ...Object.entries(old.lost).filter(([, lost]) => lost > 0).map(([id, lost]) => ["add", `0 ${id} lost`, lost]),
    ...Object.keys(old.lasting).map((key) => ["set", `0 ${key} lasts`, true]),
    ...Object.entries(ticks).filter(([, value]) => value).map(([key, value]) => ["set", `0 ${thisTurn(key)}`, value === true || +value]),
  ];
  log.add("The game as it was kept", ...marks);
}
