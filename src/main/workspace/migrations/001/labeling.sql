-- An outline never changes: reshaping deletes one object and adds another. Ids are never used twice.
CREATE TABLE objects (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  project_id INTEGER NOT NULL REFERENCES projects,
  capture_id INTEGER NOT NULL REFERENCES captures,
  origin TEXT NOT NULL CHECK (origin IN ('frame', 'found', 'drawn', 'imported')),
  class_id INTEGER REFERENCES classes,
  label_source TEXT CHECK (label_source IN ('person', 'import', 'suggestion', 'panel', 'simulation')),
  label_detail TEXT, -- which file, model or tasting
  labelled_by INTEGER REFERENCES operators,
  labelled_at TEXT,
  confirmed INTEGER NOT NULL DEFAULT 0, -- a person looked at a suggestion or a disputed label, and agreed
  suggested_class_id INTEGER REFERENCES classes, -- by the sorter that sent it
  confidence REAL,
  deleted_at TEXT,
  measurements TEXT NOT NULL, -- JSON
  outline TEXT NOT NULL -- JSON
) STRICT;
CREATE INDEX objects_by_capture ON objects (capture_id);
CREATE INDEX objects_by_class ON objects (project_id, class_id, capture_id) WHERE deleted_at IS NULL;

-- Everything that the wall filters and sorts by, so that reading it passes over the outlines.
-- The measurements stand apart, or every new label would parse them again.
CREATE INDEX objects_in_brief ON objects (
  id, project_id, capture_id, class_id, label_source, labelled_by, confirmed, suggested_class_id, confidence, deleted_at
);
CREATE INDEX objects_measured ON objects (
  id, measurements ->> 'area', measurements ->> 'perimeter', measurements ->> 'length', measurements ->> 'width',
  measurements ->> 'diameter', measurements ->> 'diagonal', measurements ->> 'circularity',
  measurements ->> 'compactness', measurements ->> 'rectangularity', measurements ->> 'slenderness',
  measurements ->> 'linearity'
);

-- The objects that have changed since they were added, the latest last, whichever process changed them.
CREATE TABLE object_revisions (
  revision INTEGER PRIMARY KEY AUTOINCREMENT,
  object_id INTEGER NOT NULL UNIQUE
) STRICT;

CREATE TRIGGER object_updated AFTER UPDATE ON objects BEGIN
  DELETE FROM object_revisions WHERE object_id = new.id;
  INSERT INTO object_revisions (object_id) VALUES (new.id);
END;

CREATE TRIGGER object_deleted AFTER DELETE ON objects BEGIN
  DELETE FROM object_revisions WHERE object_id = old.id;
  INSERT INTO object_revisions (object_id) VALUES (old.id);
END;

-- The leaf numbers, counted up the stalk, that propose a class.
CREATE TABLE leaf_ranges (
  id INTEGER PRIMARY KEY REFERENCES classes ON DELETE CASCADE,
  first INTEGER,
  last INTEGER
) STRICT;

-- One gesture. An undone edit is abandoned, but still listed, once another is made.
CREATE TABLE edits (
  id INTEGER PRIMARY KEY,
  project_id INTEGER NOT NULL REFERENCES projects,
  capture_id INTEGER REFERENCES captures ON DELETE SET NULL,
  words TEXT NOT NULL, -- JSON, in both languages
  objects INTEGER NOT NULL DEFAULT 0,
  replaced TEXT NOT NULL DEFAULT '{}', -- JSON: how many labels of each class it replaced
  operator_id INTEGER REFERENCES operators,
  made_at TEXT NOT NULL,
  state TEXT NOT NULL DEFAULT 'done' CHECK (state IN ('done', 'undone', 'abandoned')),
  undone_by INTEGER REFERENCES operators
) STRICT;
CREATE INDEX edits_by_project ON edits (project_id);
CREATE INDEX edits_by_state ON edits (project_id, state);

CREATE TABLE changes (
  id INTEGER PRIMARY KEY,
  edit_id INTEGER NOT NULL REFERENCES edits ON DELETE CASCADE,
  target TEXT NOT NULL, -- a table
  row_id INTEGER NOT NULL,
  before TEXT NOT NULL, -- JSON: column to value
  after TEXT NOT NULL
) STRICT;
CREATE INDEX changes_by_edit ON changes (edit_id);
CREATE INDEX changes_by_row ON changes (target, row_id);
