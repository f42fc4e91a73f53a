-- Never changed: each step of a calibration adds a row, so that a capture's calibration can always be had again.
CREATE TABLE calibrations (
  id INTEGER PRIMARY KEY,
  steps TEXT NOT NULL, -- JSON
  operator_id INTEGER REFERENCES operators,
  created_at TEXT NOT NULL
) STRICT;

CREATE TABLE station_profiles (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE COLLATE NOCASE,
  settings TEXT NOT NULL, -- JSON
  calibration_id INTEGER REFERENCES calibrations
) STRICT;

CREATE TABLE project_profiles (
  project_id INTEGER PRIMARY KEY REFERENCES projects ON DELETE CASCADE,
  profile_id INTEGER NOT NULL REFERENCES station_profiles ON DELETE CASCADE,
  locked INTEGER NOT NULL
) STRICT;

CREATE TABLE drift_checks (
  id INTEGER PRIMARY KEY,
  profile_id INTEGER NOT NULL REFERENCES station_profiles ON DELETE CASCADE,
  drift TEXT NOT NULL, -- JSON
  operator_id INTEGER REFERENCES operators,
  checked_at TEXT NOT NULL
) STRICT;
CREATE INDEX drift_checks_by_profile ON drift_checks (profile_id, checked_at);

-- Only the station's captures have a portion.
CREATE INDEX captures_by_portion ON captures (project_id, lot_id, settings ->> 'portion')
  WHERE deleted_at IS NULL AND settings ->> 'portion' IS NOT NULL;
CREATE INDEX captures_at_station ON captures (project_id, id)
  WHERE deleted_at IS NULL AND settings ->> 'portion' IS NOT NULL;
