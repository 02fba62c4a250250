// The data that Python sends (explorer/book.py, overview.py and the API), and what the page makes of it.

type Span = { start: number; end: number };
type Point = { x: number; y: number };
type Size = { width: number; height: number };
type Address = Record<string, string | undefined>;
type Numbers = { bytes: 1 | 2 | 4; base64: string };
type Column<Value> = Value[] | Numbers | { values: Value[]; codes: Numbers };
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
};
type Library = Omit<Overview, "documents"> & { documents: Entry[] };

type Mention = Span & { character: string; form: string };
type Quote = Span & { speaker: string | null; addressees: string[]; reason: string };
type Relation = Span & {
  source: string;
  target: string;
  phrase: string;
  label: string;
  supersense: string;
  status: string;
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
type Member = Point & {
  id: string;
  name: string;
  aliases: [alias: string, reason: string][];
  narrator: boolean;
  pronouns: string;
  community: number | null;
  words: [chapter: number, words: number][];
};
type Character = Member & { mentions: Mention[]; quotes: Quote[] };
type Belief = { confidence: number; sure: boolean };
/** Its span is the stretch of the text in which it holds. */
type Tie = Span &
  Belief & {
    source: string;
    target: string;
    kind: string;
    role: string;
    converse: string;
    basis: string;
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
  courtship: boolean;
  implied: boolean;
  sure: boolean;
};
type Headline = Span & Line & { words: string };
type Brood = { parents: string[]; children: string[]; unsure: string[] };
type FamilyTree = {
  people: (Point & { id: string })[];
  couples: { ids: string[]; sure: boolean }[];
  broods: Brood[];
};
type Side = {
  source: string;
  target: string;
  tone: string;
  signs: (Span & { warmth: number; word: string })[];
  turns: (Span & { warmer: boolean; word: string })[];
};
type Relationship = {
  ids: string[];
  category: string;
  tone: string;
  sides: Side[];
  contacts: [start: number, together: number, speeches: number][];
};
type Concept = { word: string; status: string };
type Link = { head: number; role: string; dependant: number; preposition: string };
type Participant = { event: number; role: string; character: string };
type ConceptualGraph = { concepts: Concept[]; links: Link[] };
type BookData = {
  id: string;
  title: string;
  text: string;
  chapters: Table<Span & { title: string }>;
  paragraphs: Table<Span>;
  sentences: Table<Span & { concept: number; link: number }>;
  concepts: Table<Concept>;
  links: Table<Link>;
  participants: Table<Participant>;
  verbForms: Record<string, string>;
  characters: Member[];
  traits: Table<Trait>;
  mentions: Table<Mention>;
  quotes: Table<Quote>;
  relations: Table<Relation>;
  relationships: Relationship[];
  ties: Tie[];
  plot: PlotEvent[];
  headlines: Headline[];
  families: FamilyTree[];
  doubts: { action: string; names: string[]; reason: string }[];
  clusters: Clusters;
  /** The last three come only from the server, for corrections. */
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
type Refusal = Error & { stale?: boolean; dependents?: number[] };
