-- The pictures that a run learned from, as they were called then. Earlier runs have only their samples.
CREATE TABLE run_pictures (
  run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  position INTEGER NOT NULL,
  capture_id INTEGER NOT NULL,
  hash TEXT NOT NULL REFERENCES originals,
  name TEXT NOT NULL,
  lot TEXT,
  width INTEGER NOT NULL,
  height INTEGER NOT NULL,
  mm_per_pixel REAL,
  outlined TEXT, -- JSON: what the run's finder or parts were shown in it
  PRIMARY KEY (run_id, position)
) STRICT, WITHOUT ROWID;

-- The release that judged the lot; null for the panel's result alone. No foreign key, since a report outlives it.
ALTER TABLE report_revisions ADD COLUMN method_id INTEGER;

-- Earlier formats only printed it.
DROP TRIGGER revision_unchanged;
UPDATE report_revisions SET method_id = (
  SELECT methods.id FROM reports JOIN methods USING (project_id), json_each(content, '$.findings.facts')
  WHERE reports.id = report_id AND value ->> '$[1].en' GLOB 'Version ' || version || ' (run *');
CREATE TRIGGER revision_unchanged BEFORE UPDATE ON report_revisions BEGIN SELECT raise(ABORT, 'A report is frozen'); END;
