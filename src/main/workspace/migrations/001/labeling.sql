CREATE TABLE objects (
  id INTEGER PRIMARY KEY,
  project_id INTEGER NOT NULL REFERENCES projects,
  capture_id INTEGER NOT NULL REFERENCES captures,
  origin TEXT NOT NULL CHECK (origin IN ('frame', 'found', 'drawn', 'imported')),
  class_id INTEGER REFERENCES classes,
  label_source TEXT CHECK (label_source IN ('person', 'import', 'suggestion', 'panel', 'simulation')),
  label_detail TEXT, -- which file, model or tasting
  labelled_by INTEGER REFERENCES operators,
  labelled_at TEXT,
  suggested_class_id INTEGER REFERENCES classes,
  confidence REAL,
  deleted_at TEXT,
  measurements TEXT NOT NULL, -- JSON
  outline TEXT NOT NULL -- JSON
) STRICT;
CREATE INDEX objects_by_capture ON objects (capture_id);
CREATE INDEX objects_by_class ON objects (project_id, class_id) WHERE deleted_at IS NULL;
