// @ts-check
// The dice that have left the bag this turn. Each has a numbered mark, so two phones that draw at once draw one die.

/** @typedef {{side: number, out: number, how: string}} Draw `out` is how many of its side's dice are out with it. */

/** @type {(state: State, number: number) => string} */
export const drawKey = (state, number) => `draw ${number} @${state.turn}`;

/** @param {State} state */
export function drawsOf(state) {
  /** @type {Draw[]} */
  const draws = [];
  while (state.values[drawKey(state, draws.length)]) {
    const [side, out, how] = `${state.values[drawKey(state, draws.length)]}`.split(" ");
    draws.push({ side: Number(side), out: Number(out), how });
  }
  return draws;
}
