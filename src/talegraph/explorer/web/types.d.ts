// The data that Python sends (explorer/book/, overview.py and the API), and what the page makes of it.

type Span = { start: number; end: number };
type Point = { x: number; y: number };
type Size = { width: number; height: number };
type Address = Record<string, string | undefined>;
type Numbers = { bytes: 1 | 2 | 4; base64: string };
type Coded<Value> = { values: Value[]; codes: Numbers };
type Column<Value> = Value[] | Numbers | Coded<Value> | { sizes: Numbers; items: Coded<unknown> };
type Table<Row> = { [Field in keyof Row]: Column<Row[Field]> };
type View = { element: HTMLElement; show(address: Address): void; close?(): void };

type Entry = {
  id: string;
  title: string;
  class: string;
  words: number;
  characters: number;
  relations: number;
  leads: string[];
  names: string[];
  opening: string;
  facts: string[];
};
type Overview = {
  name: string;
  file: string;
  whole: boolean;
  total: number;
  words: number;
  classCount: number;
  classes: { name: string; documents: number; words: number }[];
  documents: Table<Entry>;
  series: { id: string; name: string; mentions: number[] }[];
  /** Of the metadata; each document's `facts` has their values. */
  columns: string[];
  comparable: string[];
  /** Only in a page from disk. */
  comparisons?: Record<string, Comparison>;
  /** Only from the server. */
  writable?: boolean;
};
type Estimate = {
  label: string;
  books: number;
  mean: number;
  low: number | null;
  high: number | null;
  values: [document: string, value: number][];
};
type Comparison = {
  charts: { title: string; rows: Estimate[] }[];
  words: { kind: string; side: string; words: [word: string, sure: boolean][] }[];
  notes: string[];
};
type Library = Omit<Overview, "documents"> & { documents: Entry[] };

type Mention = Span & { character: string; form: string; sure: boolean };
type Quote = Span & { speaker: string | null; addressees: string[]; reason: string; sure: boolean };
type Naming = "phrase" | "verb" | "label" | "synset" | "supersense";
type Relation = Span &
  Record<Naming, string> & {
    source: string;
    target: string;
    status: string;
    asserted: boolean;
    speaker: string | null;
    verbStart: number;
    verbEnd: number;
    rank: number;
    significance: number;
    sure: boolean;
    event: number;
  };
type Evidence = Span & Partial<Relation> & { word?: string };
type Trait = Span & { character: string; kind: string; word: string };
type Alias = [alias: string, reason: string];
/** Those whom a reader takes a character for, from `start` on. */
type Guises = { start: number; people: { id: string; name: string; aliases: string[]; narrator: boolean }[] };
type Member = Point & {
  id: string;
  name: string;
  aliases: Alias[];
  narrator: boolean;
  pronouns: string;
  community: number | null;
  words: [chapter: number, words: number][];
  guises: Guises[];
};
type Character = Member & { mentions: Mention[]; quotes: Quote[] };
type Belief = { confidence: number; sure: boolean };
/** Its span is the stretch of the text in which it holds, and `told` is where a reader learns of it. */
type Tie = Span &
  Belief & {
    source: string;
    target: string;
    kind: string;
    role: string;
    converse: string;
    basis: string;
    told: number;
    evidence: Evidence[];
    since: Evidence | null;
    until: Evidence | null;
  };
type PlotEvent = Span &
  Belief & {
    kind: string;
    reason: string;
    source: string;
    target: string | null;
    words: string;
    importance: number;
    retellings: Span[];
  };
/** `kind` is "marriage", "event" or "tie"; an arrow can also be an "edge". */
type Line = {
  source: string;
  target: string;
  kind: string;
  mutual: boolean;
  implied: boolean;
  sure: boolean;
};
/** It gives way to those whose numbers are its `rivals`. */
type Headline = Span & Line & { words: string; told: number; number: number; rivals: number[] };
type Brood = { parents: string[]; children: string[]; unsure: string[] };
type FamilyTree = {
  people: (Point & { id: string })[];
  couples: { ids: string[]; sure: boolean }[];
  broods: Brood[];
};
/** Tones, turns and categories are judged from the whole book, so its opening has none. */
type Side = {
  source: string;
  target: string;
  tone?: string;
  signs: (Span & { warmth: number; word: string })[];
  turns?: (Span & { warmer: boolean; word: string })[];
};
type Relationship = {
  ids: string[];
  category?: string;
  tone?: string;
  sides: Side[];
  contacts: [start: number, together: number, speeches: number][];
};
type StoryScene = Span & {
  characters: string[];
  mentioned: string[];
  narrator: string | null;
  place: string | null;
  /** It opens the text or a chapter. */
  fixed: boolean;
};
type Place = { name: string; named: boolean; aliases: string[]; uses: [words: string, first: number][] };
type Concept = { word: string; status: string };
type Link = { head: number; role: string; dependant: number; preposition: string };
type ConceptualGraph = { concepts: Concept[]; links: Link[] };
type Graphs = {
  firsts: Table<{ concept: number; link: number }>;
  concepts: Table<Concept>;
  links: Table<Link>;
};
/** A filler is found by its words' `terms` and by the `names` of those `meant`. Its offset counts in its sentence. */
type SoughtFiller = Omit<Filler, "text"> & {
  slot: string | null;
  terms: string[][];
  meant: string[][];
  offset: number;
  length: number;
};
type EventIndex = {
  predicates: Table<{
    verb: string;
    particle: string;
    status: string;
    sentence: number;
    fillers: number;
    /** Of all its arguments. */
    prepositions: string[];
    heads: string[];
  }>;
  fillers: Table<SoughtFiller>;
  /** The terms of each alias, the aliases that each folded name means, and the terms that are sought whole. */
  names: Record<string, string[]>;
  bearers: Record<string, string[]>;
  titled: string[];
  labels: Record<string, string[]>;
  personal: string[];
  stopWords: string[];
  articles: string[];
  stems: Record<string, string>;
  singulars: Record<string, string[]>;
  verbs: Record<string, string[]>;
};
type BookData = {
  /** A series has no id but its `books`, which are also its chapters. */
  id?: string;
  books?: string[];
  title: string;
  length: number;
  /** The whole text in one piece or, if `excerpted`, some of its sentences. */
  texts: [start: number, text: string][];
  excerpted?: boolean;
  chapters: Table<Span & { title: string }>;
  paragraphs: Table<Span>;
  sentences: Table<Span>;
  graphs?: Graphs;
  events?: EventIndex;
  scenes: Table<StoryScene>;
  places: Place[];
  placeMentions: Table<Span & { place: string }>;
  limits: Record<
    "characters" | "lines_for_each" | "fewest_lines" | "most_lines" | "lines_for_a_pair",
    number
  >;
  characters: Member[];
  traits: Table<Trait>;
  mentions: Table<Mention>;
  namings: Table<{ start: number; as: [character: string, alias: string] }>;
  quotes: Table<Quote>;
  relations: Table<Relation>;
  relationships: Relationship[];
  ties: Tie[];
  plot: PlotEvent[];
  headlines: Headline[];
  grains: Record<string, Naming[]>;
  families: FamilyTree[];
  doubts: { action: string; names: string[]; reason: string }[];
  clusters?: Clusters;
  /** Whether it stops at the reader's last chapter. */
  opening?: boolean;
  /** In an opening that the page cut: who the whole book's characters seem to be at a position, by id and by name. */
  seeming?: Record<"id" | "name", (who: string, position: number) => string | null>;
  /** The last three come only from a server that can save corrections. */
  revision?: string;
  roles?: string[];
  plotKinds?: Record<string, string>;
};

type Edge = { source: string; target: string; name: string; relations: Relation[] };
type Arrow = Line & { name: string; weight: number; labels: number; lane: number };
type Actor = { character: Character; mentions: number };
type Scene = { actors: Actor[]; arrows: Arrow[]; drawn: number; possible: number; present: number };

type Passage = Span & {
  document: string;
  chapter_title: string | null;
  text: string;
  speaker?: string | null;
};
type FoundEvent = { verb: string; status: string; roles: Filler[]; passage: Passage };
type Filler = { role: string; preposition: string; text: string; characters: string[] };
type Cluster = {
  objects: string[];
  words: string[][];
  volume: number;
  density: number;
  parents: number[];
  examples?: { object: string; ngram: string; passage: Passage }[];
};
type Clusters = {
  found: number;
  clusters: Cluster[];
  front: Cluster[];
  notes: string[];
};
type Reply = {
  answer: string | null;
  confidence: number | null;
  classes: { name: string; probability: number }[];
  passages: Passage[];
  events: FoundEvent[];
  clusters: Cluster[];
  reason: string | null;
  warnings: string[];
};
type Correction = {
  action: string;
  names: string[];
  position?: number;
  end?: number;
  value?: string;
  chapters?: number[];
  by?: string;
};
type SavedCorrection = {
  number: number;
  document: string | null;
  correction: Correction;
  summary: string;
  lapsed: string;
};
type Changes = { corrections?: Correction[]; undo?: number[]; dependents?: string };
type CorrectionReport = {
  corrections: SavedCorrection[];
  changes: { what: string }[];
  lapsed: SavedCorrection[];
};
type Question = {
  id: string;
  text: string;
  choices: string[];
  current: string;
  passages: (Span & { focus: number })[];
};
type Refusal = Error & { stale?: boolean; dependents?: number[] };
