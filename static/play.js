// Play mode. The page holds the models and their rules; this keeps what happens to them, on this device only.
const byId = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const sum = (things, value) => things.reduce((total, thing) => total + value(thing), 0);

const play = byId("play");
const KEY = `muster play ${play.dataset.home}`;
const fresh = () => ({ turn: 1, lost: {}, lasting: {}, marks: {}, arrivals: [] });
const load = () => JSON.parse(localStorage.getItem(KEY)) || fresh();
const originals = Object.fromEntries(all(".piece").map((piece) => [piece.dataset.id, piece.cloneNode(true)]));
const past = [];
let state = load();

const markKey = (input) => `${input.closest("[data-id]").dataset.id} ${input.dataset.key}`;
// A player may give the health of a model whose card is not entered.
const full = (tracker) => +state.marks[`${tracker.dataset.id} full`] || +tracker.dataset.most;
const left = (tracker) => Math.max(0, full(tracker) - (state.lost[tracker.dataset.id] || 0));
const models = (tracker, count) => ("models" in tracker.dataset ? count : Math.min(1, count));

function placeArrivals() {
  for (const piece of all(".piece[data-arrived]")) if (!state.arrivals.some(({ id }) => id === piece.dataset.id)) piece.remove();
  for (const { id, like } of state.arrivals) {
    const piece = (originals[like] || byId(like)?.content.firstElementChild)?.cloneNode(true);
    if (!piece || document.querySelector(`.piece[data-id="${id}"]`)) continue;
    Object.assign(piece.dataset, { id, worth: 0, arrived: "" });
    all(".tracker", piece).forEach((tracker, i) => (tracker.dataset.id = `${id}-${i}`));
    all("input[name]", piece).forEach((input) => (input.name += id));
    piece.querySelector("[data-dismiss]").hidden = false;
    byId("pieces").append(piece);
  }
}

function isOn(effect, tracker, dead) {
  const key = `${tracker.dataset.id} ${effect.name}`;
  const hurt = effect.health !== null && left(tracker) <= effect.health;
  if (hurt && effect.lasting) state.lasting[key] = true;
  const bereft = effect.fallen.length > 0 && effect.fallen.every((id) => dead.has(id));
  return hurt || bereft || state.lasting[key] || effect.turns.includes(state.turn);
}

/** `on` has the places of the states that are on. */
function showStats(tracker, on) {
  const stats = JSON.parse(tracker.dataset.stats);
  for (const cell of all(":scope > .stats > span", tracker)) {
    const [label, figure] = cell.children;
    const printed = (figure.dataset.printed ??= figure.textContent);
    const values = stats[label.textContent] ?? {};
    const value = values[on.filter((place) => place in values).join(" ")] ?? printed;
    figure.replaceChildren(value === printed ? value : Object.assign(document.createElement("mark"), { textContent: value }));
  }
}

function showTracker(tracker, dead) {
  tracker.querySelector("output").value = left(tracker);
  const states = JSON.parse(tracker.dataset.states);
  const effects = left(tracker) ? states.filter((effect) => isOn(effect, tracker, dead)) : [];
  const note = ({ name, text }) => Object.assign(document.createElement("p"), { className: "note warning", textContent: `${name}: ${text}` });
  tracker.querySelector("[data-effects]").replaceChildren(...effects.map(note));
  showStats(tracker, effects.map((effect) => states.indexOf(effect)));
}

function showScore(conceded, weakened) {
  const mine = +byId("kills").value + +byId("my-bonus").value;
  const theirs = conceded + +byId("their-bonus").value;
  for (const [id, value] of Object.entries({ conceded, lost: conceded, mine, theirs })) byId(id).value = value;
  byId("weakened").hidden = !weakened;
  byId("weakened").firstElementChild.value = weakened;
  const margin = Math.abs(mine - theirs);
  const result = JSON.parse(play.dataset.results).find(([least]) => margin >= least);
  const lead = margin ? `${mine > theirs ? "You lead" : "Your opponent leads"} by ${margin}` : "Level";
  byId("result").textContent = result ? `${lead}: ${result[1]}` : lead;
}

function show() {
  placeArrivals();
  for (const input of all("[data-key]")) {
    if (input.type !== "number") input.checked = Boolean(state.marks[markKey(input)]);
    else if (input !== document.activeElement) input.value = state.marks[markKey(input)] ?? "";
  }
  const dead = new Set(all(".tracker").filter((tracker) => !left(tracker)).map((tracker) => tracker.dataset.id));
  let [conceded, weakened, dice] = [0, 0, 0];
  for (const piece of all(".piece")) {
    const trackers = all(".tracker", piece);
    trackers.forEach((tracker) => showTracker(tracker, dead));
    const standing = sum(trackers, (tracker) => models(tracker, left(tracker)));
    const belowHalf = 2 * standing < sum(trackers, (tracker) => models(tracker, full(tracker)));
    const waiting = all("[data-order]:not(:checked)", piece).length;
    piece.classList.toggle("out", !standing);
    piece.classList.toggle("done", !waiting);
    const worth = +piece.dataset.worth;
    piece.querySelector("[data-strength]").textContent = !standing ? `Casualty: ${worth}` : belowHalf ? "Below half" : "";
    if (!standing) conceded += worth;
    else [weakened, dice] = [weakened + worth * belowHalf, dice + waiting];
  }
  byId("turn").value = state.turn;
  const isOver = state.turn > (+play.dataset.turns || Infinity);
  byId("playing").hidden = byId("next-turn").disabled = isOver;
  byId("over").hidden = !isOver;
  byId("dice").value = dice;
  if (byId("specials")) byId("specials").value = all("[data-special]:checked").length;
  byId("take-back").disabled = !past.length;
  showScore(conceded, weakened);
}

function change(edit, remember = true) {
  if (remember) past.push(JSON.stringify(state));
  edit();
  show();
  localStorage.setItem(KEY, JSON.stringify(state));
}

play.addEventListener("click", ({ target }) => {
  if (target.dataset.step) {
    const tracker = target.closest(".tracker");
    const [id, most] = [tracker.dataset.id, full(tracker)];
    // Some rules heal a model past its starting health, but nothing adds models to a line.
    const least = "models" in tracker.dataset ? 0 : -most;
    change(() => (state.lost[id] = Math.min(most, Math.max(least, (state.lost[id] || 0) - target.dataset.step))));
  } else if ("dismiss" in target.dataset) {
    change(() => (state.arrivals = state.arrivals.filter(({ id }) => id !== target.closest(".piece").dataset.id)));
  } else if (target.id === "next-turn") {
    change(() => {
      state.turn += 1;
      for (const input of all("[data-each-turn]")) delete state.marks[markKey(input)];
    });
  } else if (target.id === "take-back") {
    change(() => (state = JSON.parse(past.pop())), false);
  } else if (target.id === "new-game" && confirm("Clear this game and start a new one?")) {
    change(() => (state = fresh()));
  }
});

play.addEventListener("input", ({ target }) => {
  if (!target.dataset.key) return;
  change(() => {
    for (const input of all("[data-key]")) state.marks[markKey(input)] = input.type === "number" ? input.value : input.checked;
  });
});

byId("arrive").addEventListener("submit", (event) => {
  event.preventDefault();
  const like = event.target.querySelector("select").value;
  if (like) change(() => state.arrivals.push({ id: `new-${Date.now()}`, like }));
});

byId("kill").addEventListener("submit", (event) => {
  event.preventDefault();
  change(() => (state.marks[markKey(byId("kills"))] = +byId("kills").value + event.target.querySelector("input").valueAsNumber));
  event.target.reset();
});

addEventListener("storage", () => {
  state = load();
  show();
});
show();
