-- A talegraph library. Spans are half-open. start and "end" count characters of the document's text from 0,
-- so a span's words are substr(text, start + 1, "end" - start). Columns named for tokens count its tokens.
-- Chapters are numbered from 1, and everything else from 0.
--
-- A row names its document by id, as `document`. The four long tables (sentences, events, roles, mentions)
-- have `document_key` instead, which takes a byte or two, and so do the tables that join them.
-- A table stands after those that it refers to.

-- labels (the labelling method), model (a folder for its sentence vectors), reader (a folder with another
-- reader), series (0 or 1), metadata (a JSON array of the joined tables' paths), and
-- revision, a token that is renewed by every change.
CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE documents (
    id TEXT NOT NULL UNIQUE,
    title TEXT NOT NULL,
    class TEXT NOT NULL,
    words INTEGER NOT NULL,
    source TEXT NOT NULL,       -- the file, from the library's folder, with digests for the folders' names
    fingerprint TEXT NOT NULL,  -- of the file and its options: an unchanged file is not even parsed
    digest TEXT NOT NULL,       -- of the text and its layout: an unchanged document is not read again
    recipe TEXT NOT NULL,       -- a digest of the settings and corrections that its cast and labels reflect
    options TEXT NOT NULL,      -- a JSON object: how the file is read
    checksum TEXT NOT NULL,     -- of the bytes of a file that has options, which find it after a rename
    sketch BLOB NOT NULL,       -- a sample of its wording, by which an edited draft is known
    arrival TEXT NOT NULL,      -- '' once a build has worked out which earlier document it continues
    talegraph_version TEXT NOT NULL,
    models_version TEXT NOT NULL,
    document_key INTEGER PRIMARY KEY
) STRICT;

-- Where two sources give one column, the table that was joined last counts.
CREATE TABLE metadata (
    document TEXT NOT NULL REFERENCES documents (id) ON UPDATE CASCADE,
    source TEXT NOT NULL,       -- a table's path, as in documents; '' for what the document's own file states
    number INTEGER NOT NULL,
    name TEXT NOT NULL,         -- author, year, ...
    value TEXT NOT NULL,
    PRIMARY KEY (document, source, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE texts (
    document TEXT PRIMARY KEY REFERENCES documents (id) ON UPDATE CASCADE,
    text TEXT NOT NULL
) STRICT;

CREATE TABLE layouts (
    document TEXT PRIMARY KEY REFERENCES documents (id) ON UPDATE CASCADE,
    layout TEXT NOT NULL        -- a JSON object: the spans of paragraphs and speeches, and any parses
) STRICT;

CREATE TABLE chapters (
    document TEXT NOT NULL REFERENCES documents (id) ON UPDATE CASCADE,
    number INTEGER NOT NULL,
    title TEXT NOT NULL,
    start INTEGER NOT NULL,
    "end" INTEGER NOT NULL,
    PRIMARY KEY (document, number)
) STRICT, WITHOUT ROWID;

-- What was taken not to be story, and so was not read.
CREATE TABLE skipped (
    document TEXT NOT NULL REFERENCES documents (id) ON UPDATE CASCADE,
    number INTEGER NOT NULL,
    reason TEXT NOT NULL,
    words INTEGER NOT NULL,
    PRIMARY KEY (document, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE readings (
    document TEXT PRIMARY KEY REFERENCES documents (id) ON UPDATE CASCADE,
    data BLOB NOT NULL          -- the reader's columns, by name (see packing.py)
) STRICT;

CREATE TABLE sentences (
    document_key INTEGER NOT NULL REFERENCES documents,
    number INTEGER NOT NULL,
    chapter INTEGER,
    start INTEGER NOT NULL,
    "end" INTEGER NOT NULL,
    start_token INTEGER NOT NULL,
    PRIMARY KEY (document_key, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE events (
    document_key INTEGER NOT NULL,
    number INTEGER NOT NULL,
    token INTEGER NOT NULL,     -- the predicate
    sentence INTEGER NOT NULL,
    verb TEXT NOT NULL,         -- the bare lemma
    particle TEXT NOT NULL,
    status TEXT NOT NULL,       -- asserted, negated, hypothetical or asked
    PRIMARY KEY (document_key, number),
    FOREIGN KEY (document_key, sentence) REFERENCES sentences
) STRICT, WITHOUT ROWID;

CREATE TABLE roles (
    document_key INTEGER NOT NULL,
    event INTEGER NOT NULL,
    number INTEGER NOT NULL,    -- within the event
    role TEXT NOT NULL,         -- agent, patient, recipient, companion, place, time, ...
    head_token INTEGER NOT NULL,    -- as in mentions, where a character fills the role
    preposition TEXT NOT NULL,
    start INTEGER NOT NULL,     -- the head word
    "end" INTEGER NOT NULL,
    PRIMARY KEY (document_key, event, number),
    FOREIGN KEY (document_key, event) REFERENCES events
) STRICT, WITHOUT ROWID;

-- The books of a series share character ids.
CREATE TABLE characters (
    document TEXT NOT NULL REFERENCES documents (id) ON UPDATE CASCADE,
    id TEXT NOT NULL,
    name TEXT NOT NULL,
    pronouns TEXT NOT NULL,
    narrator INTEGER NOT NULL,
    mentions INTEGER NOT NULL,  -- how many
    quotes INTEGER NOT NULL,
    pronoun_confidence REAL NOT NULL,
    pronoun_reason TEXT NOT NULL,
    number INTEGER NOT NULL,    -- the most mentioned first
    document_key INTEGER NOT NULL REFERENCES documents,
    PRIMARY KEY (document, id),
    UNIQUE (document_key, id)
) STRICT, WITHOUT ROWID;

CREATE TABLE aliases (
    document TEXT NOT NULL,
    character TEXT NOT NULL,
    number INTEGER NOT NULL,    -- within the character
    alias TEXT NOT NULL,
    reason TEXT,                -- why it is theirs
    PRIMARY KEY (document, character, number),
    FOREIGN KEY (document, character) REFERENCES characters ON UPDATE CASCADE
) STRICT, WITHOUT ROWID;

-- Words that refer to several characters ("they") have a row for each.
CREATE TABLE mentions (
    document_key INTEGER NOT NULL,
    number INTEGER NOT NULL,
    member INTEGER NOT NULL,    -- which of those characters
    character TEXT NOT NULL,
    start INTEGER NOT NULL,
    "end" INTEGER NOT NULL,
    start_token INTEGER NOT NULL,
    end_token INTEGER NOT NULL,
    head_token INTEGER NOT NULL,
    form TEXT NOT NULL,         -- name, description or pronoun
    confidence REAL NOT NULL,
    reason TEXT NOT NULL,
    PRIMARY KEY (document_key, number, member),
    FOREIGN KEY (document_key, character) REFERENCES characters (document_key, id)
) STRICT, WITHOUT ROWID;

CREATE TABLE quotes (
    document TEXT NOT NULL REFERENCES documents (id) ON UPDATE CASCADE,
    number INTEGER NOT NULL,
    start INTEGER NOT NULL,
    "end" INTEGER NOT NULL,
    speaker TEXT,               -- a character's id
    start_token INTEGER NOT NULL,
    end_token INTEGER NOT NULL,
    confidence REAL NOT NULL,   -- in the speaker
    reason TEXT NOT NULL,
    PRIMARY KEY (document, number),
    FOREIGN KEY (document, speaker) REFERENCES characters
) STRICT, WITHOUT ROWID;

CREATE TABLE addressees (
    document TEXT NOT NULL,
    quote INTEGER NOT NULL,
    number INTEGER NOT NULL,    -- within the quotation
    character TEXT NOT NULL,
    PRIMARY KEY (document, quote, number),
    FOREIGN KEY (document, quote) REFERENCES quotes ON UPDATE CASCADE,
    FOREIGN KEY (document, character) REFERENCES characters
) STRICT, WITHOUT ROWID;

-- The merges and splits that are worth a look.
CREATE TABLE doubts (
    document TEXT NOT NULL REFERENCES documents (id) ON UPDATE CASCADE,
    number INTEGER NOT NULL,
    action TEXT NOT NULL,
    names TEXT NOT NULL,        -- a JSON array
    reason TEXT NOT NULL,
    weight REAL NOT NULL,
    PRIMARY KEY (document, number)
) STRICT, WITHOUT ROWID;

-- One row for each event between two characters.
CREATE TABLE relations (
    document TEXT NOT NULL REFERENCES documents (id) ON UPDATE CASCADE,
    number INTEGER NOT NULL,
    source_id TEXT NOT NULL,
    target_id TEXT NOT NULL,
    verb TEXT NOT NULL,         -- the bare lemma
    phrase TEXT NOT NULL,       -- with its particle and preposition
    supersense TEXT NOT NULL,
    label TEXT NOT NULL,
    synset TEXT NOT NULL,       -- the label's, in WordNet 3.0; '' if it has none
    status TEXT NOT NULL,
    speaker TEXT,               -- the id of whoever says so, inside a quotation
    event INTEGER NOT NULL,
    chapter INTEGER,
    start INTEGER NOT NULL,     -- the sentence of evidence
    "end" INTEGER NOT NULL,
    significance REAL NOT NULL, -- how likely a reader is to retell it
    confidence REAL NOT NULL,   -- that it is true
    document_key INTEGER NOT NULL,
    PRIMARY KEY (document, number),
    FOREIGN KEY (document_key, source_id) REFERENCES characters (document_key, id),
    FOREIGN KEY (document_key, target_id) REFERENCES characters (document_key, id),
    FOREIGN KEY (document_key, event) REFERENCES events
) STRICT, WITHOUT ROWID;
CREATE INDEX relations_of_event ON relations (document_key, event);

-- The main events: what really happens in the story, however often it is told. The most important first.
CREATE TABLE plot (
    document TEXT NOT NULL REFERENCES documents (id) ON UPDATE CASCADE,
    number INTEGER NOT NULL,
    kind TEXT NOT NULL,         -- marry, propose, rescue, ...
    source_id TEXT NOT NULL,
    target_id TEXT,             -- NULL for die
    confidence REAL NOT NULL,   -- that it happens, between these two
    importance REAL NOT NULL,   -- the chance that a retelling would mention it
    chapter INTEGER,
    start INTEGER NOT NULL,     -- the sentence of evidence
    "end" INTEGER NOT NULL,
    reason TEXT NOT NULL,       -- '', unless a correction set it
    PRIMARY KEY (document, number),
    FOREIGN KEY (document, source_id) REFERENCES characters,
    FOREIGN KEY (document, target_id) REFERENCES characters
) STRICT, WITHOUT ROWID;

-- The other sentences that tell an event of the plot.
CREATE TABLE retellings (
    document TEXT NOT NULL,
    event INTEGER NOT NULL,
    start INTEGER NOT NULL,
    "end" INTEGER NOT NULL,
    PRIMARY KEY (document, event, start, "end"),
    FOREIGN KEY (document, event) REFERENCES plot ON UPDATE CASCADE
) STRICT, WITHOUT ROWID;

-- The source is the target's role. A pair's ties stand together, its main one first.
CREATE TABLE ties (
    document TEXT NOT NULL REFERENCES documents (id) ON UPDATE CASCADE,
    number INTEGER NOT NULL,
    source_id TEXT NOT NULL,
    target_id TEXT NOT NULL,
    kind TEXT,                  -- parent; NULL when only the tone or the category is known
    role TEXT NOT NULL,         -- mother
    converse TEXT NOT NULL,     -- daughter
    category TEXT NOT NULL,     -- family, social or professional
    basis TEXT NOT NULL,
    tone TEXT NOT NULL,
    confidence REAL NOT NULL,   -- in the kind or, without one, in the tone
    source_tone TEXT NOT NULL,  -- of the source for the target
    target_tone TEXT NOT NULL,
    source_warmth REAL NOT NULL,
    target_warmth REAL NOT NULL,
    PRIMARY KEY (document, number),
    FOREIGN KEY (document, source_id) REFERENCES characters,
    FOREIGN KEY (document, target_id) REFERENCES characters
) STRICT, WITHOUT ROWID;

CREATE TABLE tie_evidence (
    document TEXT NOT NULL,
    tie INTEGER NOT NULL,
    shows TEXT NOT NULL,        -- the tie, its beginning or its end
    number INTEGER NOT NULL,    -- the clearest first
    chapter INTEGER,
    start INTEGER NOT NULL,     -- a sentence
    "end" INTEGER NOT NULL,
    word TEXT NOT NULL,         -- the word in it that matters, if one does
    PRIMARY KEY (document, tie, shows, number),
    FOREIGN KEY (document, tie) REFERENCES ties ON UPDATE CASCADE
) STRICT, WITHOUT ROWID;

CREATE TABLE places (
    document TEXT NOT NULL REFERENCES documents (id) ON UPDATE CASCADE,
    id TEXT NOT NULL,
    name TEXT NOT NULL,
    named INTEGER NOT NULL,     -- 0 for a setting that is only described, such as "the kitchen"
    number INTEGER NOT NULL,    -- the named ones first, and then by their mentions
    PRIMARY KEY (document, id)
) STRICT, WITHOUT ROWID;

CREATE TABLE place_aliases (
    document TEXT NOT NULL,
    place TEXT NOT NULL,
    number INTEGER NOT NULL,    -- within the place
    alias TEXT NOT NULL,
    PRIMARY KEY (document, place, number),
    FOREIGN KEY (document, place) REFERENCES places ON UPDATE CASCADE
) STRICT, WITHOUT ROWID;

CREATE TABLE place_mentions (
    document TEXT NOT NULL,
    place TEXT NOT NULL,
    start INTEGER NOT NULL,
    "end" INTEGER NOT NULL,
    PRIMARY KEY (document, place, start),
    FOREIGN KEY (document, place) REFERENCES places ON UPDATE CASCADE
) STRICT, WITHOUT ROWID;

-- Every paragraph is in one scene.
CREATE TABLE scenes (
    document TEXT NOT NULL REFERENCES documents (id) ON UPDATE CASCADE,
    number INTEGER NOT NULL,
    chapter INTEGER,
    start INTEGER NOT NULL,
    "end" INTEGER NOT NULL,
    place TEXT,                 -- a place's id
    narrator TEXT,              -- a character's id
    confidence REAL NOT NULL,   -- that a scene starts here
    reason TEXT NOT NULL,       -- why one does
    PRIMARY KEY (document, number),
    FOREIGN KEY (document, place) REFERENCES places,
    FOREIGN KEY (document, narrator) REFERENCES characters
) STRICT, WITHOUT ROWID;

CREATE TABLE scene_characters (
    document TEXT NOT NULL,
    scene INTEGER NOT NULL,
    number INTEGER NOT NULL,    -- within the scene
    character TEXT NOT NULL,
    present INTEGER NOT NULL,   -- 0 for someone who is only spoken or thought of
    PRIMARY KEY (document, scene, number),
    FOREIGN KEY (document, scene) REFERENCES scenes ON UPDATE CASCADE,
    FOREIGN KEY (document, character) REFERENCES characters
) STRICT, WITHOUT ROWID;

-- Counts from the tables above, which compare reads in their place (see records/corpus/comparison.py).
CREATE TABLE tallies (
    document TEXT PRIMARY KEY REFERENCES documents (id) ON UPDATE CASCADE,
    data BLOB NOT NULL          -- compressed JSON
) STRICT;

-- No foreign key: corrections outlive their document, and apply again when its text comes back.
CREATE TABLE corrections (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    document TEXT,              -- NULL for every book of a series
    action TEXT NOT NULL,
    names TEXT NOT NULL,        -- a JSON array
    value TEXT NOT NULL,        -- pronouns, a kind of tie or event, a verb, ...
    position INTEGER,           -- with "end" and the chapters: where it was last found in the text
    "end" INTEGER,
    first_chapter INTEGER,
    last_chapter INTEGER,
    giver TEXT NOT NULL,        -- 'person', or the name of a model
    words TEXT NOT NULL,        -- the text at its position, to show
    hold TEXT NOT NULL,         -- a JSON object: how its people and words are found again
    lapsed TEXT NOT NULL,       -- why it does not apply; '' while it does
    sketch BLOB NOT NULL,       -- that of the text which it belongs to
    waiting INTEGER NOT NULL    -- 1 while that text is not in the library
) STRICT;

-- Indexes that are built on first need. Any row can be deleted without loss.
CREATE TABLE derived (
    document TEXT REFERENCES documents (id) ON DELETE CASCADE,   -- NULL for the whole library
    name TEXT NOT NULL,
    stamp TEXT NOT NULL,        -- the state that it was made from
    data BLOB NOT NULL,
    UNIQUE (document, name)
) STRICT;

-- The relations with their characters' names and their sentences.
CREATE VIEW edges AS
SELECT r.document, r.chapter, s.name AS source, r.verb, t.name AS target, r.label, r.supersense, r.status,
       substr(text, r.start + 1, r."end" - r.start) AS evidence, r.phrase, r.source_id, r.target_id,
       r.significance, r.confidence
FROM relations AS r
JOIN characters AS s ON s.document = r.document AND s.id = r.source_id
JOIN characters AS t ON t.document = r.document AND t.id = r.target_id
JOIN texts ON texts.document = r.document;
