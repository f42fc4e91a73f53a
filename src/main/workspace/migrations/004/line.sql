-- The library that runs its models; null if unknown.
ALTER TABLE sorters ADD COLUMN runtime TEXT;

-- Every answer to another computer is searched for these.
CREATE INDEX deployments_by_location ON deployments (location);
