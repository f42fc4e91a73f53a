-- Two line breaks follow each name and each set of attributes, so that every character begins a trigram. A search for
-- one or two characters can then look up the trigrams that begin with them.
DROP TRIGGER capture_added;
DROP TRIGGER capture_reworded;

CREATE TRIGGER capture_added AFTER INSERT ON captures BEGIN
  INSERT INTO tally VALUES (new.id, new.project_id, new.hash, new.state, new.deleted_at, 1);
  INSERT INTO capture_words (rowid, name, attributes)
    VALUES (new.id, new.name || char(10, 10), new.attributes || char(10, 10));
END;

CREATE TRIGGER capture_reworded AFTER UPDATE OF name, attributes ON captures BEGIN
  UPDATE capture_words SET name = new.name || char(10, 10), attributes = new.attributes || char(10, 10)
    WHERE rowid = new.id;
END;

INSERT INTO capture_words (capture_words) VALUES ('delete-all');
INSERT INTO capture_words (rowid, name, attributes)
  SELECT id, name || char(10, 10), attributes || char(10, 10) FROM captures;

CREATE VIRTUAL TABLE capture_trigrams USING fts5vocab (capture_words, instance);
