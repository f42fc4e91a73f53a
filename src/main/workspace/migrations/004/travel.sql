-- The rows that have left or arrived in a project's package, under each name that some workspace gave them. A line
-- outlasts its row, which is how a later package is kept from bringing back what was deleted here.
CREATE TABLE travelled (
  target TEXT NOT NULL, -- a table
  row_id INTEGER NOT NULL,
  uid TEXT NOT NULL,
  project_id INTEGER REFERENCES projects ON DELETE CASCADE, -- null for what projects share
  history TEXT NOT NULL, -- JSON: see exchange/package/history.ts
  PRIMARY KEY (target, row_id, uid)
) STRICT, WITHOUT ROWID;
CREATE INDEX travelled_by_uid ON travelled (target, uid, project_id);

-- The ids of lots and overrules can be given again.
CREATE TRIGGER travelled_lot_deleted AFTER DELETE ON lots BEGIN
  DELETE FROM travelled WHERE target = 'lots' AND row_id = old.id;
END;
CREATE TRIGGER travelled_overrule_deleted AFTER DELETE ON overrules BEGIN
  DELETE FROM travelled WHERE target = 'overrules' AND row_id = old.id;
END;

-- A package's label that waits in Review beside the one given here.
CREATE TABLE label_conflicts (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  project_id INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
  object_id INTEGER NOT NULL REFERENCES objects ON DELETE CASCADE,
  target TEXT NOT NULL CHECK (target IN ('objects', 'field_labels')),
  row_id INTEGER NOT NULL,
  theirs TEXT NOT NULL, -- JSON: column to value
  stamps TEXT NOT NULL, -- JSON: that label's history
  source TEXT NOT NULL, -- the package's file name
  UNIQUE (target, row_id)
) STRICT;
CREATE INDEX label_conflicts_by_project ON label_conflicts (project_id);

-- Released in another workspace. It is in force only until this one releases a run.
ALTER TABLE methods ADD COLUMN arrived INTEGER NOT NULL DEFAULT 0;

-- Made anew, because a report from another lab keeps the number that is printed on it.
CREATE TABLE new_reports (
  id INTEGER PRIMARY KEY,
  year INTEGER NOT NULL,
  serial INTEGER NOT NULL,
  lot_id INTEGER NOT NULL REFERENCES lots,
  project_id INTEGER,
  day TEXT NOT NULL, -- of its first issue, by the lab's clock
  -- Of its latest revision:
  revision INTEGER NOT NULL,
  verdict TEXT,
  simulated INTEGER NOT NULL,
  headline TEXT NOT NULL, -- JSON
  arrived INTEGER NOT NULL DEFAULT 0, -- issued in another workspace
  namesake INTEGER NOT NULL DEFAULT 1, -- counts the reports with this number
  aside INTEGER NOT NULL DEFAULT 0, -- its lot had a report here already, so this one is only kept
  UNIQUE (year, serial, namesake)
) STRICT;
INSERT INTO new_reports (id, year, serial, lot_id, project_id, day, revision, verdict, simulated, headline)
  SELECT id, year, serial, lot_id, project_id, day, revision, verdict, simulated, headline FROM reports;
DROP TABLE reports;
ALTER TABLE new_reports RENAME TO reports;
CREATE UNIQUE INDEX reports_by_lot ON reports (lot_id, ifnull(project_id, 0)) WHERE NOT aside;
CREATE INDEX all_reports_by_lot ON reports (lot_id);
