-- Only schemes that the lab has confirmed. The presets are not stored.
CREATE TABLE schemes (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE,
  definition TEXT NOT NULL, -- JSON
  confirmed_by INTEGER REFERENCES operators,
  confirmed_at TEXT NOT NULL
) STRICT;

CREATE TABLE tastings (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  scheme TEXT, -- JSON: a copy, so that editing the scheme changes no result
  attributes TEXT NOT NULL, -- JSON: names, which scores refer to by place
  imported INTEGER NOT NULL,
  held_at TEXT NOT NULL,
  closed_at TEXT,
  deleted_at TEXT
) STRICT;
CREATE UNIQUE INDEX tastings_by_name ON tastings (name) WHERE deleted_at IS NULL;

-- A taster at one tasting. The token and the key admit them, and end with the tasting.
CREATE TABLE seats (
  id INTEGER PRIMARY KEY,
  tasting_id INTEGER NOT NULL REFERENCES tastings,
  taster TEXT NOT NULL,
  token TEXT UNIQUE,
  key TEXT,
  UNIQUE (tasting_id, taster)
) STRICT;
CREATE INDEX seats_by_taster ON seats (taster);

CREATE TABLE samples (
  id INTEGER PRIMARY KEY,
  tasting_id INTEGER NOT NULL REFERENCES tastings,
  name TEXT NOT NULL,
  lot_id INTEGER REFERENCES lots,
  UNIQUE (tasting_id, name)
) STRICT;
CREATE INDEX samples_by_lot ON samples (lot_id);
CREATE INDEX samples_by_name ON samples (name COLLATE NOCASE);

-- An imported sample belongs to the lot whose code it bears, whichever of the two came first.
CREATE VIEW sample_lots AS
  SELECT id AS sample_id, tasting_id, lot_id FROM samples WHERE lot_id IS NOT NULL
  UNION ALL
  SELECT samples.id, tasting_id, lots.id FROM samples JOIN lots ON code = name WHERE lot_id IS NULL;

-- One serving of a sample to a taster.
CREATE TABLE cups (
  id INTEGER PRIMARY KEY,
  seat_id INTEGER NOT NULL REFERENCES seats,
  sample_id INTEGER NOT NULL REFERENCES samples,
  replicate TEXT NOT NULL,
  code TEXT, -- blind; an imported cup has none
  position INTEGER, -- in the taster's serving order, from 1
  UNIQUE (seat_id, sample_id, replicate)
) STRICT;

CREATE TABLE scores (
  cup_id INTEGER NOT NULL REFERENCES cups,
  attribute INTEGER NOT NULL,
  value REAL,
  terms TEXT NOT NULL DEFAULT '[]', -- JSON
  PRIMARY KEY (cup_id, attribute)
) STRICT, WITHOUT ROWID;

-- The last entry taken from each page that a taster opened, so that a repeated or overtaken one changes nothing.
CREATE TABLE entry_marks (
  seat_id INTEGER NOT NULL REFERENCES seats,
  page TEXT NOT NULL,
  sequence INTEGER NOT NULL,
  PRIMARY KEY (seat_id, page)
) STRICT, WITHOUT ROWID;

CREATE TABLE corrections (
  id INTEGER PRIMARY KEY,
  cup_id INTEGER NOT NULL REFERENCES cups,
  attribute INTEGER NOT NULL,
  before REAL,
  after REAL,
  reason TEXT NOT NULL,
  operator_id INTEGER REFERENCES operators,
  made_at TEXT NOT NULL
) STRICT;
CREATE INDEX corrections_by_cup ON corrections (cup_id);

-- What a model said of a lot that it was not trained on.
CREATE TABLE lot_opinions (
  run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  lot_id INTEGER NOT NULL REFERENCES lots ON DELETE CASCADE,
  pictures TEXT NOT NULL, -- a hash of those that it saw, since the opinion lapses when they change
  opinion TEXT NOT NULL, -- JSON
  PRIMARY KEY (run_id, lot_id)
) STRICT;
