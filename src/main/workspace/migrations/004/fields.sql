-- What a project labels beside the class.
CREATE TABLE fields (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  project_id INTEGER NOT NULL REFERENCES projects,
  name TEXT NOT NULL,
  kind TEXT NOT NULL CHECK (kind IN ('choice', 'ordered', 'number')),
  position INTEGER NOT NULL,
  grade_part TEXT CHECK (grade_part IN ('position', 'colour', 'grade')), -- read off the class, and never stored
  deleted_at TEXT
) STRICT;

-- A field's values are classes too. The table is made anew, because a name is now unique only within its field.
CREATE TABLE new_classes (
  id INTEGER PRIMARY KEY,
  project_id INTEGER NOT NULL REFERENCES projects,
  name TEXT NOT NULL,
  position INTEGER NOT NULL,
  colour TEXT NOT NULL,
  key TEXT,
  eject INTEGER NOT NULL,
  archived INTEGER NOT NULL DEFAULT 0,
  deleted_name TEXT,
  field_id INTEGER REFERENCES fields ON DELETE CASCADE, -- null for the project's own classes
  code TEXT -- what it stands for in GB 2635, whatever it is called since
) STRICT;
INSERT INTO new_classes (id, project_id, name, position, colour, key, eject, archived, deleted_name)
  SELECT id, project_id, name, position, colour, key, eject, archived, deleted_name FROM classes;
DROP TABLE classes;
ALTER TABLE new_classes RENAME TO classes;
CREATE UNIQUE INDEX classes_by_name ON classes (project_id, ifnull(field_id, 0), name);

-- An object's label in one field, in the columns that hold its class. A label that is removed leaves its row, for undo.
CREATE TABLE field_labels (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  object_id INTEGER NOT NULL REFERENCES objects ON DELETE CASCADE,
  capture_id INTEGER NOT NULL REFERENCES captures, -- its object's, for the Library
  field_id INTEGER NOT NULL REFERENCES fields,
  class_id INTEGER REFERENCES classes, -- a number field has one nameless class, which all its labels bear
  number REAL,
  label_source TEXT CHECK (label_source IN ('person', 'import', 'suggestion', 'panel', 'simulation')),
  label_detail TEXT,
  labelled_by INTEGER REFERENCES operators,
  labelled_at TEXT,
  confirmed INTEGER NOT NULL DEFAULT 0,
  UNIQUE (object_id, field_id)
) STRICT;
CREATE INDEX field_labels_by_class ON field_labels (class_id, capture_id, object_id) WHERE class_id IS NOT NULL;

CREATE TRIGGER field_label_added AFTER INSERT ON field_labels WHEN new.class_id IS NOT NULL BEGIN
  DELETE FROM object_revisions WHERE object_id = new.object_id;
  INSERT INTO object_revisions (object_id) VALUES (new.object_id);
END;

CREATE TRIGGER field_label_updated AFTER UPDATE ON field_labels BEGIN
  DELETE FROM object_revisions WHERE object_id = new.object_id;
  INSERT INTO object_revisions (object_id) VALUES (new.object_id);
END;

-- When the lab checked the project's grades and factors against its copy of the standard, and who did.
ALTER TABLE projects ADD COLUMN confirmed_at TEXT;
ALTER TABLE projects ADD COLUMN confirmed_by INTEGER REFERENCES operators;
