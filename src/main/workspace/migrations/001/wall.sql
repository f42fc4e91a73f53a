-- The wall knows each object's lot and scale, and leaves out those of captures in the bin.
CREATE TRIGGER capture_updated AFTER UPDATE OF lot_id, mm_per_pixel, deleted_at ON captures BEGIN
  DELETE FROM object_revisions WHERE object_id IN (SELECT id FROM objects WHERE capture_id = new.id);
  INSERT INTO object_revisions (object_id) SELECT id FROM objects WHERE capture_id = new.id;
END;
