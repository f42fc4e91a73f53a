-- Times are ISO 8601 in UTC. A row with deleted_at is in the bin.

CREATE TABLE settings (
  name TEXT PRIMARY KEY,
  value TEXT NOT NULL -- JSON
) STRICT;

CREATE TABLE operators (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE,
  role TEXT NOT NULL CHECK (role IN ('technician', 'taster', 'engineer'))
) STRICT;

CREATE TABLE projects (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  subject TEXT NOT NULL CHECK (subject IN ('whole', 'single', 'many')),
  template TEXT NOT NULL,
  segmentation TEXT NOT NULL, -- JSON
  ordered INTEGER NOT NULL, -- the classes are grades, best first
  simulated INTEGER NOT NULL,
  created_at TEXT NOT NULL,
  deleted_at TEXT
) STRICT;
CREATE UNIQUE INDEX projects_by_name ON projects (name) WHERE deleted_at IS NULL;

CREATE TABLE classes (
  id INTEGER PRIMARY KEY,
  project_id INTEGER NOT NULL REFERENCES projects,
  name TEXT NOT NULL,
  position INTEGER NOT NULL,
  colour TEXT NOT NULL,
  key TEXT,
  eject INTEGER NOT NULL,
  archived INTEGER NOT NULL DEFAULT 0,
  UNIQUE (project_id, name)
) STRICT;

-- Every original, stored once under its SHA-256.
CREATE TABLE originals (
  hash TEXT PRIMARY KEY,
  bytes INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
