-- Who did what, and when. It names things as they were called then, so it outlives them.
CREATE TABLE logbook (
  id INTEGER PRIMARY KEY,
  uid TEXT NOT NULL UNIQUE, -- the same in every copy of the workspace, so that a restore can join two logs
  at TEXT NOT NULL,
  by_whom TEXT NOT NULL,
  kind TEXT NOT NULL,
  facts TEXT NOT NULL -- JSON: see shared/logbook.ts
) STRICT;

CREATE TRIGGER logbook_unchanged BEFORE UPDATE ON logbook BEGIN SELECT raise(ABORT, 'The log is only added to'); END;
CREATE TRIGGER logbook_kept BEFORE DELETE ON logbook BEGIN SELECT raise(ABORT, 'The log is only added to'); END;

INSERT INTO logbook (uid, at, by_whom, kind, facts)
  SELECT kind || ' ' || deployments.id || ' ' || at, at, by_whom, kind, json_object(
      'project', name, 'name', outcome ->> 'sorter', 'run', outcome ->> 'modelVersion', 'state', outcome ->> 'state',
      'sha256', outcome ->> 'sha256', 'delivery', deployments.id || ' ' || at)
    FROM deployments LEFT JOIN projects ON projects.id = project_id
  UNION ALL
  SELECT 'release ' || methods.id || ' ' || released_at, released_at, ifnull(operators.name, ''), 'release', json_object(
      'project', projects.name, 'run', runs.version, 'version', methods.version, 'sha256', manifest ->> 'sha256')
    FROM methods JOIN runs ON runs.id = run_id JOIN projects ON projects.id = methods.project_id
    LEFT JOIN operators ON operators.id = methods.operator_id
  UNION ALL
  SELECT concat_ws(' ', 'report', year, serial, r.revision, issued_at), strftime('%Y-%m-%dT%H:%M:%fZ', issued_at, 'utc'),
      ifnull(operators.name, ''), 'report', json_object(
      'project', projects.name, 'name', format('%d-%04d', year, serial), 'version', r.revision, 'lot', content ->> 'lot',
      'reason', reason)
    FROM report_revisions r JOIN reports ON reports.id = report_id LEFT JOIN projects ON projects.id = project_id
    LEFT JOIN operators ON operators.id = operator_id
  ORDER BY 2;
