// Adds up the scenario's tables as rosters/battles/scoring.py does, for play with no signal. tests/rosters/battles/cases.yaml holds the two alike.
export function scorerFor(battle, knownSecrets) {
  const { scenario, missions, play, conditions, most_score: mostScore } = battle.rules;
  const sum = (things, value) => things.reduce((total, thing) => total + value(thing), 0);
  const listing = (names) => (names.length > 1 ? `${names.slice(0, -1).join(", ")} and ${names.at(-1)}` : names[0]);
  const number = (state, key) => (typeof state.values[key] === "string" ? 0 : +state.values[key] || 0);
  const isAlive = (unit) => !unit.isScenery && (unit.recycles || unit.lost < unit.size);

  /** Whether each step of a count is taken. A plain number stands for so many. */
  const steps = (state, key, most) => Array.from({ length: most }, (_, at) => Boolean(state.values[`${key} ${at + 1}`] ?? at < number(state, key)));

  /** `full` is 0 while no card gives it. */
  function health(state, side, tracker, recycles) {
    const full = tracker.most || number(state, `${side} ${tracker.id} full`);
    const marked = Math.max(0, state.sums[`${side} ${tracker.id} lost`] ?? 0);
    const lost = (recycles && tracker.models) || !full ? marked : Math.min(marked, full);
    const isDead = (full > 0 && lost >= full) || number(state, `${side} ${tracker.id} dead`) > 0;
    return { full, lost, modelsLost: tracker.models ? lost : +isDead };
  }

  function standing(state, side, piece) {
    const spent = sum(piece.costs, ({ keys, cost }) => (keys.some((key) => number(state, `${side} ${key}`)) ? cost : 0));
    const lost = sum(piece.trackers, (tracker) => health(state, side, tracker, piece.recycles).modelsLost);
    const isAway = Object.entries(conditions).some(([id, { no_area }]) => no_area && number(state, `${side} ${piece.id} is ${id}`));
    const area = isAway ? "" : state.values[`${side} ${piece.id} area`] ?? "";
    const isClosed = Boolean(piece.closes && number(state, `${side} ${piece.id} closed`));
    return { ...piece, worth: piece.worth - spent, lost, area, isClosed };
  }

  /** A model that joins a unit is counted with it. */
  function listedUnits(state, side, pieces) {
    const units = new Map(pieces.filter((piece) => !piece.joins).map((piece) => [piece.id, standing(state, side, piece)]));
    for (const piece of pieces.filter((one) => one.joins)) {
      const host = units.get(state.values[`${side} ${piece.id} joins`]) ?? units.get(piece.joins);
      const guest = standing(state, side, piece);
      host.name += ` with ${guest.name}`;
      for (const figure of ["worth", "size", "lost"]) host[figure] += guest[figure];
    }
    return [...units.values()];
  }

  function typedPieces(state, side) {
    const typed = Object.entries(state.values).filter(([key, value]) => key.startsWith(`${side} `) && key.endsWith(" unit") && Array.isArray(value));
    return typed.map(([key, [name, worth, size]]) => {
      const id = key.split(" ")[1];
      const tracker = { id, name, gear: "", most: size, models: true, states: [], printed: {}, stats: {}, uses: [], arms: null };
      return { id, name, worth, size, bounty: 1, orders: 0, special: false, recycles: false, isScenery: false, joins: "", parts: [], costs: [], trackers: [tracker], added: key };
    });
  }

  function fatesOf({ lost, size }, isOwn) {
    const [wiped, rest] = [Math.floor(lost / size), lost % size];
    const strength = 2 * rest > size ? "broken" : 2 * rest === size ? "half" : "fit";
    const restScores = !wiped || (play.returned === "losses" ? strength === "broken" && !isOwn : rest > 0);
    return [["wiped", wiped], [strength, +restScores]];
  }

  const lineFor = (whose, unit, words, factor) => ({ label: `${unit.name} (${whose}) ${words}: ${factor} × ${unit.worth}`, points: factor * unit.worth, factor });

  function sceneryLines({ name, units }) {
    const gone = units.filter((unit) => unit.isClosed || (unit.isScenery && unit.lost));
    return gone.map((unit) => (unit.isClosed ? lineFor(name, unit, "closed by its owner", 1) : lineFor(name, unit, "destroyed", unit.bounty)));
  }

  function unitLines(scoring, owner, isOwn) {
    const fates = isOwn ? scoring.own : scoring.enemy;
    const factors = { ...fates, half: fates.half ?? fates.fit };
    const areas = isOwn ? { own: scoring.at_home, enemy: scoring.invaders } : { enemy: scoring.intruders };
    const places = { own: "in its own area", enemy: isOwn ? "in the enemy’s area" : "in your area" };
    return owner.units.filter((unit) => !unit.isScenery).flatMap((unit) => {
      const line = (words, factor) => lineFor(isOwn ? "own" : owner.name, unit, words, factor);
      const lines = fatesOf(unit, isOwn).map(([fate, count]) => line(battle.fates[fate], factors[fate] * count * (fate === "wiped" ? unit.bounty : 1)));
      return [...lines, line(places[unit.area], isAlive(unit) && areas[unit.area])].filter(({ factor }) => factor);
    });
  }

  /** The objectives that follow from another's count. */
  function earnedBy(side, enemies) {
    const follows = ({ objective, least, ahead }) => side.claims[objective] >= least && (!ahead || enemies.every((enemy) => side.claims[objective] > enemy.claims[objective]));
    return Object.keys(scenario.objectives).filter((id) => scenario.objectives[id].met_by && follows(scenario.objectives[id].met_by));
  }

  /** As rosters/battles/conflicts.py. */
  function conflicts(sides) {
    const found = [];
    for (const [id, { name, contested, one_team }] of Object.entries(scenario.objectives)) {
      const teams = sides.filter((side) => side.claims[id] > 0).map((side) => side.team);
      if (contested && teams.length > 1) found.push(`Only one side can have “${name}”.`);
      else if (one_team && new Set(teams).size > 1) found.push(`Opponents cannot both have “${name}”.`);
    }
    const weight = (side, weights) => sum(Object.entries(weights), ([id, each]) => Math.max(0, side.claims[id]) * each);
    for (const { says, own, others, most } of scenario.pools) {
      if (sides.some((side) => sum(sides, (other) => weight(other, other === side ? own : others)) > most)) found.push(says);
    }
    for (const { name, total } of sides) {
      if (mostScore && (total < 0 || total > mostScore)) found.push(`The score of ${name} is ${total}, but it must be from 0 to ${mostScore}.`);
    }
    return found;
  }

  function needsPlaces(sides) {
    const matters = sides.some(({ mission: { scoring } }) => scoring.intruders || scoring.invaders || scoring.at_home);
    return play.asks_places && matters && sides.some((side) => side.units.some(isAlive));
  }

  function scoreOf(state, side, sides) {
    const enemies = sides.filter((other) => other.team !== side.team);
    const missionId = scenario.missions[side.level - 1]?.[Math.max(1, ...enemies.map((enemy) => enemy.level)) - 1];
    const mission = missions[missionId] ?? scenario;
    const lines = [...enemies.flatMap((enemy) => [...unitLines(mission.scoring, enemy, false), ...sceneryLines(enemy)]), ...unitLines(mission.scoring, side, true)];
    const earned = earnedBy(side, enemies);
    let hasEnded = false;
    for (const [id, { name, points, ends }] of Object.entries(scenario.objectives)) {
      const count = earned.includes(id) ? 1 : side.claims[id];
      if (count > 0 && points) lines.push({ label: count > 1 ? `${name}: ${count} × ${points}` : name, points: count * points });
      hasEnded ||= side.claims[id] > 0 && ends;
    }
    for (let at = 0; at < (scenario.secrets?.draw ?? 0); at++) {
      const label = knownSecrets()[`${side.at} ${at}`]?.name ?? "A secret objective";
      if (number(state, `${side.at} secret ${at}`)) lines.push({ label, points: scenario.secrets.points });
    }
    if (number(state, `${side.at} points`)) lines.push({ label: "Other points", points: number(state, `${side.at} points`) });
    const [total, bonus] = [sum(lines, (line) => line.points), mission.scoring.alive_bonus];
    if (bonus && total > 0 && (side.units.some(isAlive) || !side.units.length)) {
      lines.push({ label: `A unit is still alive: ${bonus}% of ${total}`, points: Math.floor((total * bonus) / 100) });
    }
    return { ...side, missionId, mission, lines, earned, hasEnded, total: sum(lines, (line) => line.points) };
  }

  function of(state) {
    const standings = battle.sides.map((side, at) => ({
      ...side,
      at,
      level: Math.max(1, Math.min(side.level ?? number(state, `${at} level`), scenario.missions.length || 30)),
      units: listedUnits(state, at, [...side.pieces, ...typedPieces(state, at)]),
      claims: Object.fromEntries(Object.entries(scenario.objectives).map(([id, { most }]) => [id, steps(state, `${at} claim ${id}`, most).filter(Boolean).length])),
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
    const isEnded = sides.some((side) => side.hasEnded) || number(state, "end") > 0 || (turns > 0 && state.turn > turns + (extraTurn > 0));
    const isOver = isEnded && !number(state, "checking");
    const final = margin >= Math.max(1, play.draw_under) ? `Winner: ${words}` : margin ? `A draw. Ahead: ${words}` : "A draw: the scores are level";
    const placesMatter = needsPlaces(sides);
    const asksPlaces = isOver && placesMatter && !number(state, "placed");
    const unsettled = [...conflicts(sides), ...(asksPlaces ? [battle.askPlaces] : [])];
    const soFar = battle.scoresTheEnd ? `If the game ended now: ${margin ? lead : "level"}` : margin ? `Ahead so far: ${lead}` : "Level so far";
    return { sides, teams, turns, extraTurn, isOver, placesMatter, unsettled, verdict: unsettled.length ? "No result yet" : isOver ? final : soFar };
  }

  return { of, health, standing, isAlive, typedPieces, steps };
}
