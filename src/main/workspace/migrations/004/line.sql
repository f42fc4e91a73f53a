-- The library that runs its models; null if unknown.
ALTER TABLE sorters ADD COLUMN runtime TEXT;
