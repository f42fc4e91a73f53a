CREATE TABLE runs (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  project_id INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
  version INTEGER NOT NULL, -- counts a project's runs
  plan TEXT NOT NULL, -- JSON: recipe, every setting, seed, protocol
  comparison TEXT, -- JSON: the table that it is a row of, and its cells
  operator_id INTEGER REFERENCES operators,
  created_at TEXT NOT NULL,
  deleted_at TEXT,
  ejection TEXT NOT NULL, -- JSON: the thresholds, which can change after training
  evaluation TEXT NOT NULL, -- JSON: the headline of the report, for lists
  basis TEXT NOT NULL, -- JSON: the project as it was then
  manifest TEXT NOT NULL, -- JSON
  report TEXT NOT NULL, -- JSON
  UNIQUE (project_id, version)
) STRICT;

-- Objects and captures are named without a reference: a run outlives what it was trained on.
CREATE TABLE run_samples (
  run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  position INTEGER NOT NULL,
  object_id INTEGER NOT NULL,
  capture_id INTEGER NOT NULL,
  lot TEXT,
  target REAL NOT NULL,
  outputs TEXT, -- JSON: out of sample
  sight TEXT NOT NULL REFERENCES sights,
  PRIMARY KEY (run_id, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX run_samples_by_sight ON run_samples (sight);

-- An outline in a picture, kept once under its hash for all the runs that saw it.
CREATE TABLE sights (
  key TEXT PRIMARY KEY,
  picture TEXT NOT NULL, -- the original's hash
  width INTEGER NOT NULL,
  height INTEGER NOT NULL,
  mm_per_pixel REAL,
  outline TEXT NOT NULL -- JSON
) STRICT;

-- The model, its checks, and whatever its recipe attached.
CREATE TABLE run_files (
  run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  name TEXT NOT NULL,
  bytes BLOB NOT NULL,
  PRIMARY KEY (run_id, name)
) STRICT;

CREATE TABLE saved_recipes (
  name TEXT PRIMARY KEY,
  recipe TEXT NOT NULL,
  settings TEXT NOT NULL -- JSON
) STRICT;
