-- Passwords, tokens and pinned fingerprints are never stored here.
CREATE TABLE sorters (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE,
  location TEXT NOT NULL UNIQUE, -- a folder or a URL
  budget_ms REAL,
  max_opset INTEGER,
  mm_per_pixel REAL,
  bins TEXT NOT NULL DEFAULT '[]', -- JSON
  created_at TEXT NOT NULL
) STRICT;

-- A log, so it outlives the sorters and runs that it names.
CREATE TABLE deployments (
  id INTEGER PRIMARY KEY,
  project_id INTEGER NOT NULL REFERENCES projects,
  kind TEXT NOT NULL CHECK (kind IN ('push', 'rollback')),
  by_whom TEXT NOT NULL,
  at TEXT NOT NULL,
  outcome TEXT NOT NULL -- JSON: the sorter, the bundle, the checks and how it ended
) STRICT;
CREATE INDEX deployments_by_project ON deployments (project_id, id);
