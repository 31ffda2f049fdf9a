// Adds up the scenario's tables as rosters/battles/scoring.py does, for play with no signal. A test holds the two alike.
const score = (() => {
  const { scenario, missions, play } = battle.rules;
  const sum = (things, value) => things.reduce((total, thing) => total + value(thing), 0);
  const listing = (names) => (names.length > 1 ? `${names.slice(0, -1).join(", ")} and ${names.at(-1)}` : names[0]);
  const number = (state, key) => (typeof state.values[key] === "string" ? 0 : +state.values[key] || 0);

  /** `full` is 0 while no card gives it. */
  function health(state, side, tracker, recycles) {
    const full = tracker.most || number(state, `${side} ${tracker.id} full`);
    const marked = Math.max(0, state.sums[`${side} ${tracker.id} lost`] ?? 0);
    const lost = (recycles && tracker.models) || !full ? marked : Math.min(marked, full);
    const isDead = (full > 0 && lost >= full) || number(state, `${side} ${tracker.id} dead`) > 0;
    return { full, lost, modelsLost: tracker.models ? lost : +isDead };
  }

  function standing(state, side, piece) {
    const spent = sum(Object.entries(piece.costs), ([key, cost]) => (number(state, `${side} ${key}`) ? cost : 0));
    const lost = sum(piece.trackers, (tracker) => health(state, side, tracker, piece.recycles).modelsLost);
    return { ...piece, worth: piece.worth - spent, lost, area: state.values[`${side} ${piece.id} area`] ?? "", isAlive: piece.recycles || lost < piece.size };
  }

  function typedPieces(state, side) {
    const typed = Object.entries(state.values).filter(([key, value]) => key.startsWith(`${side} `) && key.endsWith(" unit") && Array.isArray(value));
    return typed.map(([key, [name, worth, size]]) => {
      const id = key.split(" ")[1];
      return { id, name, worth, size, bounty: 1, costs: {}, trackers: [{ id, most: size, models: true, states: [], stats: {} }] };
    });
  }

  function fatesOf({ lost, size }) {
    const [wiped, rest] = [Math.floor(lost / size), lost % size];
    return [["wiped", wiped], [2 * rest > size ? "broken" : "fit", +(rest > 0 || !wiped)]].filter(([, count]) => count);
  }

  function unitLines(scoring, owner, isOwn) {
    const areas = isOwn ? { own: scoring.at_home, enemy: scoring.invaders } : { enemy: scoring.intruders };
    const places = { own: "in its own area", enemy: isOwn ? "in the enemy’s area" : "in your area" };
    return owner.units.flatMap((unit) => {
      const line = (words, factor) => ({ label: `${isOwn ? "Own" : `${owner.name}’s`} ${unit.name} ${words}: ${factor} × ${unit.worth}`, points: factor * unit.worth, factor });
      const factorOf = (fate) => scoring[isOwn ? "own" : "enemy"][fate] * (fate === "wiped" ? unit.bounty : 1);
      const lines = fatesOf(unit).map(([fate, count]) => line(battle.fates[fate], factorOf(fate) * count));
      return [...lines, line(places[unit.area], unit.isAlive && areas[unit.area])].filter(({ factor }) => factor);
    });
  }

  function scoreOf(state, side, sides) {
    const enemies = sides.filter((other) => other.team !== side.team);
    const missionId = scenario.missions[side.level - 1]?.[Math.max(1, ...enemies.map((enemy) => enemy.level)) - 1];
    const mission = missions[missionId] ?? scenario;
    const lines = [...enemies.flatMap((enemy) => unitLines(mission.scoring, enemy, false)), ...unitLines(mission.scoring, side, true)];
    let hasEnded = false;
    for (const [id, { name, points, most, ends }] of Object.entries(scenario.objectives)) {
      const count = Math.min(number(state, `${side.at} claim ${id}`), most);
      if (count > 0 && points) lines.push({ label: count > 1 ? `${name}: ${count} × ${points}` : name, points: count * points });
      hasEnded ||= count > 0 && ends;
    }
    for (let at = 0; at < (scenario.secrets?.draw ?? 0); at++) {
      const label = log.secrets()[`${side.at} ${at}`]?.name ?? "A secret objective";
      if (number(state, `${side.at} secret ${at}`)) lines.push({ label, points: scenario.secrets.points });
    }
    if (number(state, `${side.at} points`)) lines.push({ label: "Typed points", points: number(state, `${side.at} points`) });
    const [total, bonus] = [sum(lines, (line) => line.points), mission.scoring.alive_bonus];
    if (bonus && total > 0 && (side.units.some((unit) => unit.isAlive) || !side.units.length)) {
      lines.push({ label: `A unit is still alive: ${bonus}% of ${total}`, points: Math.floor((total * bonus) / 100) });
    }
    return { ...side, missionId, mission, lines, hasEnded, total: sum(lines, (line) => line.points) };
  }

  function of(state) {
    const standings = battle.sides.map((side, at) => ({
      ...side,
      at,
      level: Math.max(1, Math.min(side.level ?? number(state, `${at} level`), scenario.missions.length || 30)),
      units: [...side.pieces, ...typedPieces(state, at)].map((piece) => standing(state, at, piece)),
    }));
    const sides = standings.map((side) => scoreOf(state, side, standings));
    const teams = [...new Set(sides.map((side) => side.team))].map((team) => sides.filter((side) => side.team === team));
    const totalOf = (team) => sum(team, (side) => side.total);
    const [best, second = best] = teams.sort((a, b) => totalOf(b) - totalOf(a));
    const margin = totalOf(best) - totalOf(second);
    const result = Object.entries(play.results).sort(([a], [b]) => b - a).find(([least]) => margin >= least)?.[1];
    const lead = `${listing(best.map((side) => side.name))}, by ${margin}`;
    const words = result ? `${lead} (${result})` : lead;
    const turns = scenario.turns + (scenario.level ? Math.max(...sides.map((side) => side.level)) : 0);
    const extraTurn = Math.max(...sides.map((side) => side.extraTurn));
    const isOver = sides.some((side) => side.hasEnded) || number(state, "end") > 0 || (turns > 0 && state.turn > turns + (extraTurn > 0));
    const final = margin >= Math.max(1, play.draw_under) ? `Winner: ${words}` : margin ? `A draw. Ahead: ${words}` : "A draw: the scores are level";
    return { sides, teams, turns, extraTurn, isOver, verdict: isOver ? final : margin ? `Ahead so far: ${lead}` : "Level so far" };
  }

  return { of, health, standing, typedPieces, number };
})();
