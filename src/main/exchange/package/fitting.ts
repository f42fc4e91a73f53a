// What is particular to one table when its rows are merged. tables.ts says where each of these applies.

import { randomUUID } from 'node:crypto';
import { LabError } from '../../../shared/errors.ts';
import { runName } from '../../../shared/modelRoles.ts';
import { paletteColour } from '../../../shared/palette.ts';
import { text } from '../../../shared/text.ts';
import { findProject as findProjectNamed } from '../../workspace/projects.ts';
import { lastNumber } from '../../workspace/usedNumbers.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { Merge } from './merge.ts';
import type { CarriedRow, ColumnValue, Rule } from './rule.ts';

/** The one that was asked for, or else the one that it is known to be, or else one of the same name and kind. */
export function findProject(merge: Merge, theirs: CarriedRow): CarriedRow | undefined {
  const { workspace, order } = merge;
  const named = findProjectNamed(workspace, order.project ?? String(theirs.name));
  const namesake = named && merge.ours('projects', named.id);
  if (order.project === undefined) {
    const known = merge.known('projects', theirs) ?? merge.alike('projects', theirs, ['uid'])[0];
    return [known, namesake].find((ours) => ours?.subject === theirs.subject && ours.simulated === theirs.simulated);
  }
  if (!named || named.subject === theirs.subject) return namesake;
  throw new LabError(
    `The project "${named.name}" has the subject "${named.subject}", and the package "${theirs.subject}". Import it under another name.`,
    `项目“${named.name}”的拍摄对象是“${named.subject}”，而项目包的是“${theirs.subject}”。请换一个名称导入。`,
  );
}

/** Sorters know a project by its uid, so only a second copy gets another. */
export function project(merge: Merge, row: CarriedRow, ours?: CarriedRow): CarriedRow {
  const isCopy = merge.alike('projects', row, ['uid']).length > 0;
  return {
    ...row,
    name: merge.order.project ? (ours?.name ?? merge.order.project) : row.name,
    uid: isCopy ? randomUUID() : row.uid,
  };
}

export function labelClass(merge: Merge, row: CarriedRow, ours?: CarriedRow): CarriedRow {
  const { workspace, history } = merge;
  const others = workspace.all<CarriedRow>(
    'SELECT id, key, position, colour FROM classes WHERE project_id = ? AND field_id IS ? AND id IS NOT ?',
    ...[row.project_id, row.field_id, ours?.id ?? null],
  );
  // Two of their own classes may share a colour.
  const isTaken = others.some((other) => other.colour === row.colour && !merge.isClaimed('classes', other));
  const last = Math.max(-1, ...others.map(({ position }) => Number(position)));
  return {
    ...row,
    // Their stand-in for a deleted class's name holds their id, which a class of ours may come to need.
    name: row.deleted_name === null ? row.name : `\n${history.stamp}${row.id}`,
    key: others.some(({ key }) => key === row.key) ? null : row.key,
    colour: !ours && isTaken ? paletteColour(others.length) : row.colour,
    position: ours ? row.position : Math.max(Number(row.position), last + 1),
  };
}

export function deletesClassInUse({ workspace }: Merge, { id, project_id }: CarriedRow, theirs: CarriedRow): boolean {
  const sql = `SELECT 1 FROM objects WHERE project_id = :project_id AND class_id = :id AND deleted_at IS NULL
    UNION ALL SELECT 1 FROM field_labels l JOIN objects o ON o.id = object_id WHERE l.class_id = :id AND deleted_at IS NULL`;
  return theirs.deleted_name !== null && workspace.get(sql, { id, project_id }) !== undefined;
}

export function deletesPartClassInUse({ workspace }: Merge, ours: CarriedRow, theirs: CarriedRow): boolean {
  const sql = 'SELECT 1 FROM parts WHERE part_class_id = ? AND deleted_at IS NULL';
  return theirs.deleted_at !== null && workspace.get(sql, ours.id) !== undefined;
}

/** The class itself; or, if it was deleted here, the one that it was merged into, or none. */
export function heirOf(workspace: Workspace, classId: ColumnValue): ColumnValue {
  if (!workspace.get('SELECT 1 FROM classes WHERE id = ? AND deleted_name IS NOT NULL', classId)) return classId;
  const moved = workspace.get<{ id: number | null }>(
    `SELECT after ->> 'class_id' AS id FROM changes WHERE before ->> 'class_id' = :classId AND edit_id = (
       SELECT max(edit_id) FROM changes WHERE target = 'classes' AND row_id = :classId AND after ->> 'deleted_name' IS NOT NULL)`,
    { classId },
  );
  return moved?.id ? heirOf(workspace, moved.id) : null;
}

const LOST_CLASS = text(
  'Pieces left unlabelled, because their class was deleted here',
  '因类别已在本工作区删除而未标注的物料',
);

export function label({ log }: Merge, row: CarriedRow, ours?: CarriedRow): CarriedRow {
  if (row.class_id !== null || row.label_source === null) return row;
  if (!ours && !row.deleted_at) log.note(LOST_CLASS);
  return { ...row, label_source: null, label_detail: null, labelled_by: null, labelled_at: null, confirmed: 0 };
}

/** Leaves out a row that refers to one which is deleted here. */
export const unlessDeleted =
  (table: string, column: string): Rule['adapt'] =>
  (merge, row) =>
    merge.ours(table, row[column])?.deleted_at === null ? row : undefined;

/** A picture that each side imported for itself may have come from another folder, or under another name. */
export function findCapture(merge: Merge, theirs: CarriedRow): CarriedRow | undefined {
  const known = merge.known('captures', theirs);
  if (known) return known;
  const sent = merge.staged.sql('SELECT 1 FROM captures WHERE project_id = ? AND name = ? AND hash = ?');
  const copies = merge.alike('captures', theirs, ['project_id', 'hash']);
  const free = copies.filter((ours) => !merge.isClaimed('captures', ours));
  return (
    free.find((ours) => ours.name === theirs.name) ??
    free.find((ours) => ours.taken_at === theirs.taken_at && !sent.get(theirs.project_id, ours.name, ours.hash)) ??
    free.find((ours) => ours.source !== theirs.source && !sent.get(theirs.project_id, ours.name, ours.hash))
  );
}

export function settleCapture({ workspace }: Merge, id: ColumnValue): void {
  // The trigger gives a portion another number if its own is taken.
  workspace.run("UPDATE captures SET lot_id = lot_id WHERE id = ? AND settings ->> 'portion' IS NOT NULL", id);
  workspace.run(
    `UPDATE captures SET state = 'open' WHERE id = :id AND state = 'empty'
     AND EXISTS (SELECT 1 FROM objects WHERE capture_id = :id AND deleted_at IS NULL)`,
    { id },
  );
}

/** Keeps its number unless that, or a later one, has been given here. A model for the line has its run's, negated. */
export function run(merge: Merge, row: CarriedRow): CarriedRow | undefined {
  const sent = Number(row.version);
  if (sent < 0) {
    const own = merge.staged.sql('SELECT id FROM runs WHERE version = ?').get(-sent);
    const ours = own && merge.ours('runs', merge.mapped('runs', own.id) ?? null);
    return ours && { ...row, version: -Number(ours.version) };
  }
  const version = Math.max(sent, lastNumber(merge.workspace, 'runs', merge.projectId) + 1);
  if (version !== sent)
    merge.log.convert(
      text(
        `Their ${runName(sent).en} is ${runName(version).en} here`,
        `对方的${runName(sent).zh} 在本工作区为${runName(version).zh}`,
      ),
    );
  return { ...row, version };
}

/** A sample names its lot by the present code. */
export function runSample(merge: Merge, row: CarriedRow): CarriedRow {
  const theirs = merge.staged.sql('SELECT id FROM lots WHERE code = ?').get(row.lot);
  const ours = theirs && merge.ours('lots', merge.mapped('lots', theirs.id) ?? null);
  return { ...row, lot: ours?.code ?? row.lot };
}

export function method(merge: Merge, row: CarriedRow): CarriedRow | undefined {
  const version = Math.max(Number(row.version), lastNumber(merge.workspace, 'releases', merge.projectId) + 1);
  return merge.ours('runs', row.run_id)?.deleted_at === null ? { ...row, version } : undefined;
}

/** All that is printed. The figures go by each workspace's own class ids. */
const REVISIONS = `SELECT json_array(issued_at, reason, json_remove(content, '$.findings.figures')) AS printed
  FROM report_revisions WHERE report_id = ? ORDER BY revision`;

/** Ours has the same number, and the same revisions as far as both go. It may have outlived an earlier copy of the project. */
export function findReport({ workspace, staged, projectId }: Merge, theirs: CarriedRow): CarriedRow | undefined {
  const sent = staged.sql(REVISIONS).all(theirs.id);
  return workspace
    .all<CarriedRow>(
      'SELECT * FROM reports WHERE year = ? AND serial = ? AND (project_id = ? OR project_id NOT IN (SELECT id FROM projects))',
      ...[theirs.year, theirs.serial, projectId],
    )
    .find(({ id }) => {
      const held = workspace.all<CarriedRow>(REVISIONS, id);
      const isSame = held.every(({ printed }, at) => at >= sent.length || printed === sent[at].printed);
      if (isSame)
        workspace.run(
          'UPDATE OR IGNORE reports SET project_id = :projectId WHERE id = :id AND project_id != :projectId',
          { projectId, id },
        );
      return isSame;
    });
}

const NAMESAKES = text(
  'Reports whose number was taken here, listed with -2 after it and printed as issued',
  '编号与本工作区重复的报告（列表中加“-2”，打印内容不变）',
);

export function report({ workspace, log }: Merge, row: CarriedRow): CarriedRow {
  const [{ namesake, aside }] = workspace.all<CarriedRow>(
    `SELECT (SELECT count(*) + 1 FROM reports WHERE year = :year AND serial = :serial) AS namesake,
            :aside OR EXISTS (SELECT 1 FROM reports WHERE lot_id = :lot_id AND project_id = :project_id AND NOT aside) AS aside`,
    row,
  );
  if (namesake !== 1) log.convert(NAMESAKES);
  return { ...row, namesake, aside };
}

/** Only an engineer corrects a report that was issued here. */
export function revision(merge: Merge, row: CarriedRow): CarriedRow | undefined {
  if (merge.awaitsEngineer({ needsEngineer: merge.ours('reports', row.report_id)?.arrived === 0 })) return undefined;
  const content = JSON.parse(String(row.content));
  const figures = Object.entries(content.findings.figures).map(([key, value]) => [
    key.replace(/(?<=:)\d+$/, (id) =>
      String(merge.mapped(key.startsWith('part:') ? 'part_classes' : 'classes', Number(id)) ?? 0),
    ),
    value,
  ]);
  content.findings.figures = Object.fromEntries(figures);
  return { ...row, content: JSON.stringify(content) };
}

/** A report's own row and its figures repeat its latest revision. */
export function settleReport({ workspace }: Merge, id: ColumnValue): void {
  const latest =
    "SELECT revision AS last, content -> 'findings' AS found FROM report_revisions WHERE report_id = :id ORDER BY revision DESC LIMIT 1";
  for (const sql of [
    `UPDATE reports SET (revision, verdict, simulated, headline) =
       (SELECT last, found ->> 'verdict', found ->> 'simulated', found -> 'headline' FROM (${latest})) WHERE id = :id`,
    'DELETE FROM report_figures WHERE report_id = :id',
    `INSERT OR IGNORE INTO report_figures SELECT key, :id, value FROM (${latest}), json_each(found, '$.figures')`,
  ])
    workspace.run(sql, { id });
}
