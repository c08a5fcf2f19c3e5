// The parts of docs/requests.md that the page reads, and the page's own records.

type Jump = [from: number, to: number];
type Point = [x: number, y: number];
type Box = [x: number, y: number, width: number, height: number];

interface Board {
  name: string;
  description: string | null;
  squares: number;
  rows: number;
  columns: number;
  jumps: Jump[];
  special: Record<string, string>;
  labels: Record<string, string>;
  paint: Record<string, number[]>;
  rules_text?: string | null;
}

type Face = [face: string, weight: string];
/** A number, or the words of a face. */
type Roll = number | string;
type DieKind = "die" | "spinner" | "cards";
type Rules = Record<string, unknown>;
type BoardFile = { file: string; text?: string; base64?: string };

interface Game {
  board: string | BoardFile | Partial<Board>;
  rules?: Rules;
  jumps?: Jump[];
  special?: Record<string, string>;
  paint?: Record<string, number[]>;
  label?: Record<string, string>;
  word_list?: { text: string } | string[] | null;
  rules_text?: string;
  without?: number[];
  size?: string;
}

interface Table {
  players: number;
  seconds_per_turn: number | null;
}

interface CheckedGame {
  board: Board;
  rules: Rules;
  rule_texts: Record<string, string>;
  faces: Face[];
  contents: string;
  rules_sentence: string;
}

/** A game, and who plays it. */
type Setting = { board: Board; rules: Rules } & Table;

/** One step of the history: a game that the engine has accepted, and who plays it. */
interface Version extends CheckedGame, Table {
  notices: Message[];
  /** The game that the printed rules were written for, if they no longer fit. */
  wordedFor?: Game | null;
  /** The same for a board that was opened, and for all that is edited from it. */
  lineage: string;
  /** The same for versions that may replace one another on the shelf. At first it is the lineage. */
  draft: string;
  /** Whether the lineage began with a built-in board. */
  isBuiltIn: boolean;
  /** Whether the game has been changed since it was opened. */
  isEdited: boolean;
}

/** What an edit replaces. With a `lineage`, it opens another board. */
type Change = { game?: Game; lineage?: string; draft?: string } & Partial<Table>;

/** A record on the shelf. */
type Shelved = Setting & { key: string; saved: string };

type Part = { text?: string; option?: string };

/** An error or a notice. */
interface Message {
  kind?: string;
  message: string;
  parts: Part[];
  hint: Part[] | null;
  option: string | null;
  square: number | null;
  file: string | null;
  line: number | null;
  choices: string[];
}

/** Why something was not done, in the page's words, with what the engine says that it is about. */
type Problem = Partial<Message> & { text: string };

interface Rule {
  key: string;
  name: string;
  shape: string;
  words: string[] | null;
  help: string;
  default: string;
}

interface About {
  version: string;
  boards: { name: string; description: string }[];
  actions: { example: string; meaning: string }[];
  rules: Rule[];
  most_players: number;
}

type Curve = { round: number; on: number; by: number }[];

interface Glance {
  mean: number | null;
  median: number | null;
  sentences: string[];
  curve: Curve;
}

interface Artwork {
  svg: string;
  width: number;
  height: number;
  squares: Box[];
  routes: Record<string, Point[]>;
  is_sketch: boolean;
}

interface BlockTable {
  headers: string[];
  rows: string[][];
  bars: { after_column: number; lengths: number[]; kind: string | null } | null;
}

interface Block {
  lead?: string;
  text?: string;
  note?: string;
  item?: string;
  heading?: string;
  equation?: string[];
  table?: BlockTable;
  before?: string;
  message?: Message;
}

interface Scene {
  positions: number[];
  names: string[];
  seat: number;
  is_over: boolean;
  dice: string[] | null;
  kinds: DieKind[];
  best_die: number | null;
  advice: "best" | "quickest";
  path: { square: number; by: "step" | "jump" | "move" }[];
  said: string[];
  chances: number[] | null;
  draw: number | null;
  outlook: string | null;
  closing: Block[];
  question: { from: number; to: number; roll: Roll; best: boolean } | null;
}

/** Each seat's square, and the seat that rolls first. */
type Start = { at: number[]; next: number };

type Step = { die?: number; climbs: boolean[] };

interface Results {
  about: About;
  analyze: { squares: { best_die: number | null }[] };
  artwork: Artwork;
  check: { files: { error: string | null }[] };
  compare: unknown;
  design: { board: Board; rules: Rules; edits: unknown[]; meets_target: boolean };
  explain: string;
  export: string;
  game: CheckedGame;
  glance: Glance;
  heat: { title: string; note: string; ends: string[]; labels: string[]; depths: number[] };
  import: { board: Board; rules: Rules };
  link: string;
  matrix: { states: { square: number; owed: number }[]; rows: number[][] };
  odds: { at: number[] };
  open_link: { board: Board; rules: Rules } & Table;
  placements: { mean: number | null; means: (number | null)[] };
  play: { moves: { player: number; roll: Roll; from: number }[] };
  plot: string;
  report: string;
  show: string;
  simulate: unknown;
}

interface Answer<Result> {
  result: Result;
  notices: Message[];
  // These come only with the requests that ask for them.
  sections: Record<string, Block[]>;
  text: string;
  each: string;
  svg: string | null;
  curve: Curve;
  scene: Scene;
  pieces?: string;
}

type Reply = Answer<never> | { error: Message };
type Ask = <C extends keyof Results>(command: C, keys?: object) => Promise<Answer<Results[C]>>;

interface Watch {
  signal?: AbortSignal;
  onProgress?: (stage: string, done: number) => void;
}

/** Carries a request's JSON to an engine, and brings back its reply. */
type Transport = (request: string, watch: Watch) => Promise<Reply>;

interface Series {
  name: string;
  curve: Curve;
  shape: "bars" | "line" | "dashes";
  colour: string;
}

/** A colour and a few characters for each square from 0, and what they mean. */
interface Shading {
  title: string;
  colours: (string | null)[];
  labels: string[];
  scale?: { ends: string[]; colours: string[] };
}

/** Made by wasm-bindgen, and put before worker.js. */
declare const wasm_bindgen: {
  initSync(options: { module: WebAssembly.Module }): void;
  answer(request: string): string;
};
