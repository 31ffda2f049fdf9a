// What builder/battles/table.py sends, and what the scripts make of it. factions/table.py explains the parts.
type Value = boolean | number | string | [string, number, number];
type Mark = { id: string; at: number; kind: string; key: string; value: Value; label: string; once?: string };
/** A mark before it has an id and a time: its kind, key, value, and the token by which it counts once. */
type Draft = [string, string, Value?, string?];
type ByName<T> = Record<string, T>;
type State = { turn: number; sums: ByName<number>; worst: ByName<number>; values: ByName<Value>; once: Set<string> };

type Modifier = {
  label: string;
  adds: ByName<number>;
  modes: string[];
  per: string[];
  ignores: string[];
  id?: string;
  stat?: string;
  printed?: string;
  star?: number | null;
  least?: number;
  most?: number;
  starts_on?: boolean;
  on_for?: string[];
  first_only?: boolean;
  at_health?: number | null;
};
type Strike = {
  name: string;
  mode: string;
  about: string;
  figures: ByName<number>;
  modifiers: Modifier[];
  reminders: string[];
  spends: string;
  is_usual: boolean;
  unknown: string;
  gives: string[];
  roll: string;
};
type Arms = {
  method: "opposed" | "thresholds" | "under";
  strikes: Strike[];
  volleys: { name: string; strikes: number[] }[];
  attacking: Modifier[];
  attacked: Modifier[];
  when_attacking: string[];
  when_attacked: string[];
};
type Effect = { name: string; text: string; attacking?: Modifier[]; attacked?: Modifier[] };
type ModelState = Effect & { health: number | null; lasting: boolean; fallen: string[]; turns: number[] };
type Condition = Effect & {
  stacks: boolean;
  each_turn: boolean;
  turns: number;
  until: string;
  idle: boolean;
  stays: boolean;
  fragile: boolean;
  brings: string[];
  allows: string[];
  group: string;
  phase: string;
  set: ByName<string>;
  add: ByName<number>;
  least: ByName<number>;
  halve: string[];
};
type Tracker = {
  id: string;
  name: string;
  gear: string;
  most: number;
  models: boolean;
  states: ModelState[];
  printed: ByName<string>;
  stats: ByName<ByName<string>>;
  uses: { key: string; name: string }[];
  arms: Arms | null;
};
type Piece = {
  id: string;
  side: number;
  name: string;
  worth: number;
  size: number;
  orders: number;
  special: boolean;
  recycles: boolean;
  isScenery: boolean;
  joins: string;
  parts: string[];
  trackers: Tracker[];
  costs: { keys: string[]; cost: number }[];
  /** For one that came in play: the key of the mark that brought it, and the piece that it copies. */
  added?: string;
  like?: string;
};
type Side = {
  name: string;
  shortName: string;
  team: number;
  isMine: boolean;
  keepsNotes: boolean;
  hasList: boolean;
  level: number | null;
  options: string[];
  specials: number;
  parts: string[];
  pieces: Piece[];
  arrivals: Piece[];
};
/** One model, or like models, as they stand now. */
type Status = {
  piece: Piece;
  tracker: Tracker;
  full: number;
  lost: number;
  left: number;
  isAlive: boolean;
  states: ModelState[];
  conditions: [string, number][];
  fills: ByName<number>;
};

type Part = { name: string; text: string; units: string; force: string };
type Phase = Part & {
  once: boolean;
  order: string;
  first: string;
  points: number | string;
  special: boolean;
  distinct: boolean;
  also: string;
  unless: string;
  from_turn: number;
  opens_with: string[];
};
type Changes = { gives: string[]; removes: string[] };
type Action = Part &
  Changes & {
    phases: string[];
    face: number;
    cost: number;
    needs: string;
    bars: string[];
    attack: string[];
    is_limited: boolean;
    roll: string;
    links: boolean;
    forced_by: string[];
  };
type Result = Changes & { most: number; text: string; fills: ByName<number>; wounds: number; health: number };
type Roll = Part & {
  dice: string;
  by: string;
  phase: string;
  or_in: string[];
  under: string;
  less: number;
  scenarios: string[];
  repeats: boolean;
  wins: string;
  needs: string;
  at_health: number | null;
  heals: boolean;
  calls: ByName<{ faces: number[]; doubles: number[] }>;
  results: Result[];
};
type Note = Part & { choose: string; secret: boolean };
type Power = Part & { does: string; dice: number; per: string };
/** One phase, or one side's turn in it. */
type Step = { key: string; id: string; phase: Phase; name: string; side: number | null };
/** What the players are asked next, and their ways to answer. */
type Ask = { words: string; buttons: HTMLButtonElement[] };

type Battle = {
  home: string;
  roster?: string | null;
  news?: News;
  scoresTheEnd: boolean;
  sides: Side[];
  rules: {
    id: string;
    options: ByName<string>;
    conditions: ByName<Condition>;
    play: { turn_word: string; actions: string; special: string; dice: string };
    scenario: {
      level: string;
      rolls: ByName<number>;
      objectives: ByName<{ name: string; most: number; ends: boolean }>;
      secrets: { draw: number; points: number } | null;
      deployments: ByName<ByName<string>>;
    };
    table: {
      phases: ByName<Phase>;
      bag: { streak: number; bags: ByName<number>; powers: ByName<Power> };
      actions: ByName<Action>;
      rolls: ByName<Roll>;
      notes: ByName<Note>;
    };
  };
};
type SecretCard = { name: string; setup: string; reveal: string; rules: string[]; victory: string };
type News = { setup: number; upTo: number; marks: Mark[]; secrets?: ByName<SecretCard> };
type RuleRow = { name: string; aliases: string[]; heading: string; text: string; page: string; is_core: boolean };
