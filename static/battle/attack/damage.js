// @ts-check
// The damage that one tap will apply, with a line for each model that can take some.
import { make } from "../../dom.js";
import { numbers, signed } from "../ask.js";
import { leftToLose, wounding } from "../status.js";

const MOST = 30; // Where no card gives a model's health.

/** @param {Status} status */
const mostFor = (status) => (status.full ? leftToLose(status) : MOST);

/** @param {Status[]} targets */
export function damageSheet(targets) {
  const key = (/** @type {Status} */ { piece, tracker }) => `${piece.side} ${tracker.id}`;
  const lines = new Map(targets.map((status) => [key(status), { status, wounds: 0, worked: 0 }]));
  const dealt = () => [...lines.values()].filter(({ wounds }) => wounds);

  return {
    /**
     * What the dice come to; below zero, it heals. A figure that the players have changed stands until the dice change.
     * @param {Status} status
     * @param {number} worked
     */
    deal(status, worked) {
      const line = lines.get(key(status));
      if (line ? line.worked === worked : !worked) return;
      lines.set(key(status), { status, worked, wounds: Math.max(-status.lost, Math.min(worked, mostFor(status))) });
    },

    controls: () =>
      [...lines.values()].map((line) => {
        const { piece, tracker, left, full } = line.status;
        const name = piece.trackers.length > 1 ? [tracker.name, tracker.gear].filter(Boolean).join(", ") : piece.name;
        const heals = line.worked < 0;
        const label = heals ? `${name} regains` : `${name} loses`;
        const most = heals ? line.status.lost : mostFor(line.status);
        const list = numbers(label, [0, most], Math.abs(line.wounds), (wounds) => {
          line.wounds = heals ? -wounds : wounds;
        });
        const outOf = tracker.models && full > 1 ? ` (of ${left} models)` : ` (of ${left})`;
        const has = full ? make("small", { className: "quiet" }, outOf) : "";
        return make("label", { className: "claim damage" }, make("span", {}, label, has), list);
      }),

    /** @param {State} state */
    marks: (state) => dealt().flatMap(({ status, wounds }) => wounding(state, status.piece, status.tracker, wounds)),

    words: () =>
      dealt()
        .map(({ status, wounds }) => `${status.tracker.name} ${signed(-wounds)}`)
        .join(", "),
  };
}
