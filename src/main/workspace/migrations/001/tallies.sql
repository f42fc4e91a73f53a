-- What screens would otherwise count or search for after every change. Triggers keep it true for every process.

-- Captures in blocks of 1,024 ids, so that a capture's place in its project is a short sum too.
CREATE TABLE capture_tallies (
  project_id INTEGER NOT NULL,
  block INTEGER NOT NULL,
  state TEXT NOT NULL, -- a capture's state, or 'bin'
  count INTEGER NOT NULL,
  PRIMARY KEY (project_id, block, state)
) STRICT, WITHOUT ROWID;

-- How many captures outside the bin show each picture.
CREATE TABLE picture_tallies (
  project_id INTEGER NOT NULL,
  hash TEXT NOT NULL,
  count INTEGER NOT NULL,
  PRIMARY KEY (project_id, hash)
) STRICT, WITHOUT ROWID;
CREATE INDEX twinned_pictures ON picture_tallies (project_id, hash) WHERE count > 1;

-- Inserting into this view adds `step` to a capture's tallies: SQLite's nearest thing to a procedure.
CREATE VIEW tally (id, project_id, hash, state, deleted_at, step) AS SELECT 0, 0, '', '', NULL, 0 WHERE false;
CREATE TRIGGER tally INSTEAD OF INSERT ON tally BEGIN
  INSERT INTO capture_tallies VALUES (new.project_id, new.id >> 10, iif(new.deleted_at IS NULL, new.state, 'bin'), new.step)
    ON CONFLICT DO UPDATE SET count = count + excluded.count;
  INSERT INTO picture_tallies VALUES (new.project_id, new.hash, new.step * (new.deleted_at IS NULL))
    ON CONFLICT DO UPDATE SET count = count + excluded.count;
END;

CREATE VIRTUAL TABLE capture_words USING fts5 (name, attributes, content = '', contentless_delete = 1, tokenize = trigram);

CREATE TRIGGER capture_added AFTER INSERT ON captures BEGIN
  INSERT INTO tally VALUES (new.id, new.project_id, new.hash, new.state, new.deleted_at, 1);
  INSERT INTO capture_words (rowid, name, attributes) VALUES (new.id, new.name, new.attributes);
END;

CREATE TRIGGER capture_moved AFTER UPDATE OF project_id, hash, state, deleted_at ON captures BEGIN
  INSERT INTO tally VALUES (old.id, old.project_id, old.hash, old.state, old.deleted_at, -1);
  INSERT INTO tally VALUES (new.id, new.project_id, new.hash, new.state, new.deleted_at, 1);
END;

CREATE TRIGGER capture_reworded AFTER UPDATE OF name, attributes ON captures BEGIN
  UPDATE capture_words SET name = new.name, attributes = new.attributes WHERE rowid = new.id;
END;

CREATE TRIGGER capture_deleted AFTER DELETE ON captures BEGIN
  INSERT INTO tally VALUES (old.id, old.project_id, old.hash, old.state, old.deleted_at, -1);
  DELETE FROM capture_words WHERE rowid = old.id;
END;
