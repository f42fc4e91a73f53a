-- A removed person keeps their row, so that their work keeps their name.
ALTER TABLE operators ADD COLUMN removed_at TEXT;

-- Apart from operators, so that no list of people or export of their work can carry a hash.
CREATE TABLE passwords (
  operator_id INTEGER PRIMARY KEY REFERENCES operators,
  hash TEXT NOT NULL -- Argon2id, with its salt and costs
) STRICT;

-- They go with the password that they were made with.
CREATE TABLE sign_ins (
  id TEXT PRIMARY KEY,
  operator_id INTEGER NOT NULL REFERENCES passwords ON DELETE CASCADE,
  at_host INTEGER NOT NULL,
  ends_at TEXT NOT NULL
) STRICT;
