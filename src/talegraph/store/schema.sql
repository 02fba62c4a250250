-- A talegraph library. Offsets are half-open and count characters of the document's text from 0, so a
-- span's words are substr(text, start + 1, "end" - start).

-- labels (the labelling method), model (a folder for its sentence vectors), series (0 or 1), and
-- revision, a token that is renewed by every change.
CREATE TABLE IF NOT EXISTS settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS documents (
    id TEXT PRIMARY KEY,
    title TEXT NOT NULL,
    class TEXT NOT NULL,
    words INTEGER NOT NULL,
    source TEXT NOT NULL,   -- the file, relative to the library's folder; '' for standard input
    fingerprint TEXT NOT NULL,  -- of the file's bytes: an unchanged file is not even parsed
    digest TEXT NOT NULL,   -- of the text and its layout: an unchanged document is not read again
    recipe TEXT NOT NULL    -- a digest of the settings and corrections that its cast and labels reflect
) STRICT, WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS texts (
    document TEXT PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
    text TEXT NOT NULL
) STRICT;

CREATE TABLE IF NOT EXISTS chapters (
    document TEXT NOT NULL REFERENCES documents ON DELETE CASCADE,
    number INTEGER NOT NULL,    -- from 1
    title TEXT NOT NULL,
    start INTEGER NOT NULL,
    "end" INTEGER NOT NULL,
    PRIMARY KEY (document, number)
) STRICT, WITHOUT ROWID;

-- The books of a series share character ids.
CREATE TABLE IF NOT EXISTS characters (
    document TEXT NOT NULL REFERENCES documents ON DELETE CASCADE,
    id TEXT NOT NULL,
    name TEXT NOT NULL,
    aliases TEXT NOT NULL,      -- a JSON array
    pronouns TEXT NOT NULL,
    narrator INTEGER NOT NULL,
    mentions INTEGER NOT NULL,
    quotes INTEGER NOT NULL,
    PRIMARY KEY (document, id)
) STRICT;

CREATE TABLE IF NOT EXISTS quotes (
    document TEXT NOT NULL REFERENCES documents ON DELETE CASCADE,
    number INTEGER NOT NULL,
    start INTEGER NOT NULL,
    "end" INTEGER NOT NULL,
    speaker TEXT,               -- a character's id
    PRIMARY KEY (document, number)
) STRICT, WITHOUT ROWID;

-- One row for each event between two characters.
CREATE TABLE IF NOT EXISTS relations (
    document TEXT NOT NULL REFERENCES documents ON DELETE CASCADE,
    number INTEGER NOT NULL,
    source TEXT NOT NULL,       -- a character's id
    target TEXT NOT NULL,
    verb TEXT NOT NULL,         -- the bare lemma
    phrase TEXT NOT NULL,       -- with its particle and preposition
    supersense TEXT NOT NULL,
    label TEXT NOT NULL,
    synset TEXT NOT NULL,       -- the label's, in WordNet 3.0; '' if it has none
    status TEXT NOT NULL,       -- asserted, negated, hypothetical or asked
    speaker TEXT,               -- who says so, inside a quotation
    event INTEGER NOT NULL,     -- into the document's events
    chapter INTEGER,            -- chapters.number
    start INTEGER NOT NULL,     -- the sentence of evidence
    "end" INTEGER NOT NULL,
    PRIMARY KEY (document, number)
) STRICT, WITHOUT ROWID;

-- What is too bulky for rows: layout, reading, events and cast (see packing.py).
CREATE TABLE IF NOT EXISTS parts (
    document TEXT NOT NULL REFERENCES documents ON DELETE CASCADE,
    name TEXT NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (document, name)
) STRICT;

-- No foreign key: corrections outlive their document, and apply again when it is rebuilt.
CREATE TABLE IF NOT EXISTS corrections (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    document TEXT,              -- NULL for every book of a series
    action TEXT NOT NULL,
    names TEXT NOT NULL,        -- a JSON array
    position INTEGER,           -- in the quotation whose speaker is set
    words TEXT NOT NULL         -- the text from there on, by which it is found again after an edit
) STRICT;

-- Indexes that are built on first need. Any row can be deleted without loss.
CREATE TABLE IF NOT EXISTS derived (
    document TEXT REFERENCES documents ON DELETE CASCADE,   -- NULL for the whole library
    name TEXT NOT NULL,
    stamp TEXT NOT NULL,        -- the state that it was made from
    data BLOB NOT NULL,
    UNIQUE (document, name)
) STRICT;

-- The relations by name, with their sentences.
CREATE VIEW IF NOT EXISTS edges AS
SELECT r.document, r.chapter, s.name AS source, r.phrase AS verb, t.name AS target, r.label, r.supersense,
       r.status, substr(text, r.start + 1, r."end" - r.start) AS evidence
FROM relations AS r
JOIN characters AS s ON s.document = r.document AND s.id = r.source
JOIN characters AS t ON t.document = r.document AND t.id = r.target
JOIN texts ON texts.document = r.document;
