CREATE TABLE lots (
  id INTEGER PRIMARY KEY,
  code TEXT NOT NULL UNIQUE COLLATE NOCASE,
  variety TEXT NOT NULL DEFAULT '',
  origin TEXT NOT NULL DEFAULT '',
  harvest TEXT NOT NULL DEFAULT '',
  weight_kg REAL,
  attributes TEXT NOT NULL DEFAULT '{}', -- JSON
  created_at TEXT NOT NULL
) STRICT;

CREATE TABLE captures (
  id INTEGER PRIMARY KEY,
  project_id INTEGER NOT NULL REFERENCES projects,
  name TEXT NOT NULL, -- the path that it came with, relative and with forward slashes
  kind TEXT NOT NULL CHECK (kind IN ('image', 'cube')),
  hash TEXT NOT NULL REFERENCES originals, -- the picture that is shown and measured
  raw_hash TEXT REFERENCES originals, -- the pixels before calibration, where they differ
  width INTEGER NOT NULL,
  height INTEGER NOT NULL,
  mm_per_pixel REAL,
  lot_id INTEGER REFERENCES lots,
  class_id INTEGER REFERENCES classes, -- given to the whole picture; its new objects take it
  operator_id INTEGER REFERENCES operators,
  source TEXT NOT NULL CHECK (source IN ('import', 'camera', 'simulated', 'sorter')),
  settings TEXT NOT NULL, -- JSON: camera, lamps, calibration
  attributes TEXT NOT NULL, -- JSON: the user's own columns
  state TEXT NOT NULL DEFAULT 'open' CHECK (state IN ('open', 'done', 'empty')),
  taken_at TEXT,
  created_at TEXT NOT NULL,
  deleted_at TEXT
) STRICT;
CREATE UNIQUE INDEX captures_by_name ON captures (project_id, name, hash);
CREATE INDEX captures_by_content ON captures (project_id, hash, deleted_at);
CREATE INDEX captures_by_project ON captures (project_id, id) WHERE deleted_at IS NULL;
CREATE INDEX captures_by_lot ON captures (lot_id, project_id);
CREATE INDEX captures_by_state ON captures (project_id, state, id) WHERE deleted_at IS NULL;
-- The Library filters and searches in this index alone, without reading the captures' settings.
CREATE INDEX captures_listed ON captures (project_id, deleted_at, id, lot_id, state, name, attributes);
