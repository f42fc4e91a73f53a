-- Kinds of region within a piece: bud, stalk, lesion. A deleted one keeps its row, since runs and the history name it.
CREATE TABLE part_classes (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  project_id INTEGER NOT NULL REFERENCES projects,
  name TEXT NOT NULL,
  colour TEXT NOT NULL,
  deleted_at TEXT
) STRICT;
CREATE UNIQUE INDEX part_classes_by_name ON part_classes (project_id, name) WHERE deleted_at IS NULL;

-- A part lies in a picture, and belongs to whichever piece holds most of it, so it outlasts that piece's outline.
-- Only deleted_at ever changes.
CREATE TABLE parts (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  capture_id INTEGER NOT NULL REFERENCES captures,
  part_class_id INTEGER NOT NULL REFERENCES part_classes,
  deleted_at TEXT,
  outline TEXT NOT NULL -- JSON
) STRICT;
CREATE INDEX parts_by_capture ON parts (capture_id);
CREATE INDEX parts_by_class ON parts (part_class_id, capture_id) WHERE deleted_at IS NULL;

-- Every part in the picture is outlined, so a piece without parts has none.
ALTER TABLE captures ADD COLUMN parts_done INTEGER NOT NULL DEFAULT 0;
