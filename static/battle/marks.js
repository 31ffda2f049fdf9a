// @ts-check
// Folds a log into a state, as rosters/battles/marks.py does. tests/browser/test_score_script.py holds the two alike.
export const FINISHED = "finished";

/** @type {(a: Mark, b: Mark) => number} */
export const byTime = (a, b) => a.at - b.at || (a.id < b.id ? -1 : 1);

/** @returns {State} */
const fresh = () => ({
  turn: 1,
  sums: Object.create(null),
  worst: Object.create(null),
  values: Object.create(null),
  once: new Set(),
});

/** @param {Mark[]} ordered Gives them up to the first agreement on the result since the game was last opened again. */
export function untilFinished(ordered) {
  let last = -1;
  ordered.forEach(({ kind, key, value }, at) => {
    if (kind !== "set" || key !== FINISHED) return;
    if (!value) last = -1;
    else if (last < 0) last = at;
  });
  return last < 0 ? ordered : ordered.slice(0, last + 1);
}

/** @param {Mark[]} ordered Gives those that count. */
export function standing(ordered) {
  const inTime = untilFinished(ordered);
  const undone = new Set(inTime.filter((mark) => mark.kind === "undo").map((mark) => mark.key));
  return inTime.filter((mark) => mark.kind !== "undo" && (!undone.has(mark.id) || mark.key === FINISHED));
}

/**
 * The values stay in the order in which they were last set.
 * @param {State} state
 * @param {Pick<Mark, "kind" | "key" | "value" | "once">} mark
 */
export function apply(state, { kind, key, value, once }) {
  if (once && state.once.has(once)) return;
  if (once) state.once.add(once);
  const number = typeof value === "number" || typeof value === "boolean" ? +value : 0;
  if (kind === "add") {
    state.sums[key] = (state.sums[key] ?? 0) + number;
    state.worst[key] = Math.max(state.worst[key] ?? 0, state.sums[key]);
  } else if (key === "turn") {
    state.turn = Math.max(state.turn, number);
  } else {
    delete state.values[key];
    state.values[key] = value;
  }
}

/** @param {Mark[]} marks Those that stand, oldest first. */
export function fold(marks) {
  const state = fresh();
  for (const mark of marks) apply(state, mark);
  return state;
}

/**
 * The state as it would be after these marks.
 * @param {State} state
 * @param {Draft[]} drafts
 */
export function after(state, drafts) {
  const copy = structuredClone(state);
  for (const [kind, key, value = 0, once] of drafts) apply(copy, { kind, key, value, once });
  return copy;
}
