-- JSON, each in step with the run's fields: the sample's labels, and the answers of a model that never saw its lot.
ALTER TABLE run_samples ADD COLUMN fields TEXT;
ALTER TABLE run_samples ADD COLUMN field_answers TEXT;
-- It has labels only in those fields, so its target means nothing. Such samples come last.
ALTER TABLE run_samples ADD COLUMN fields_only INTEGER NOT NULL DEFAULT 0;
