// @ts-check
// A log in this device's storage. Each page writes small parts of its own, so a tap costs the same however long the
// game, and two tabs never overwrite each other.
import { storage } from "../storage.js";

const PER_PART = 100;

/** @typedef {{marks: Mark[], arrived?: string[], secrets?: ByName<SecretCard>}} LogPart */

export const random = () => crypto.getRandomValues(new Uint32Array(1))[0].toString(36);

/** @param {string} home The address of the battle, or of the roster whose game it is. */
export function keptLog(home) {
  const start = `muster marks ${home}`;
  const keys = () => Object.keys(localStorage).filter((key) => key.startsWith(start));
  const newPart = () => ({
    key: `${start} ${random()}`,
    marks: /** @type {Mark[]} */ ([]),
    arrived: /** @type {string[]} */ ([]),
  });
  let part = newPart();

  /** @param {string} key */
  const partAt = (key) => /** @type {LogPart} */ (JSON.parse(localStorage.getItem(key) ?? '{"marks": []}'));

  return {
    partAt,
    /** @param {string | null} key */
    has: (key) => Boolean(key?.startsWith(start)),

    /** `arrived` has the ids that the server is known to have. */
    read() {
      const parts = keys().map(partAt);
      return {
        marks: parts.flatMap((one) => one.marks),
        arrived: new Set(parts.flatMap((one) => one.arrived ?? [])),
        secrets: partAt(`${start} secrets`).secrets ?? partAt(start).secrets ?? {},
      };
    },

    /**
     * @param {Mark[]} marks
     * @param {string[]} arrived
     */
    add(marks, arrived = []) {
      if (!marks.length && !arrived.length) return;
      part.marks = part.marks.concat(marks);
      part.arrived = part.arrived.concat(arrived);
      const isStored = storage.set(part.key, JSON.stringify({ marks: part.marks, arrived: part.arrived }));
      if (isStored && part.marks.length + part.arrived.length >= PER_PART) part = newPart();
    },

    /** @param {ByName<SecretCard>} secrets */
    keepSecrets: (secrets) => storage.set(`${start} secrets`, JSON.stringify({ marks: [], secrets })),

    /** After another tab has cleared the log, so that this page does not write its part back. */
    startAgain() {
      part = newPart();
    },

    clear() {
      for (const key of [...keys(), part.key]) storage.remove(key);
      part = newPart();
    },
  };
}
