import { randomUUID } from 'node:crypto';
import type { Field } from '../../shared/fields.ts';
import type { Ejection } from '../../shared/line/ejection.ts';
import { findByName, nameTaken, unknownName } from '../../shared/names.ts';
import { type Segmentation, type Subject, segmentationSchema } from '../../shared/segmentation.ts';
import { TEMPLATES, type TemplateName } from '../../shared/templates.ts';
import { type Language, text } from '../../shared/text.ts';
import { ensureClass, type LabelClass, listClasses } from './classes.ts';
import { addField, listFields, missingGradeFields } from './fields.ts';
import { found } from './found.ts';
import { ensurePartClass, listPartClasses, type PartClass } from './partClasses.ts';
import { now, type Workspace } from './workspace.ts';

export interface Project {
  id: number;
  /** Names it outside the workspace, and never changes. */
  uid: string;
  name: string;
  subject: Subject;
  template: TemplateName;
  segmentation: Segmentation;
  /** The classes are grades, so a near miss is better than a far one. */
  ordered: boolean;
  simulated: boolean;
  classes: LabelClass[];
  /** What is labelled beside the class. */
  fields: Field[];
  partClasses: PartClass[];
  ejection: Ejection;
}

export interface NewProject extends Partial<Pick<Project, 'segmentation' | 'ordered' | 'ejection'>> {
  name: string;
  template?: TemplateName;
  subject?: Subject;
  /** Of the template's class names. */
  language?: Language;
  simulated?: boolean;
}

type Row = Omit<Project, 'segmentation' | 'classes' | 'fields' | 'partClasses' | 'ejection'> & {
  segmentation: string;
  ejection: string;
};

export function listProjects(workspace: Workspace): Project[] {
  return workspace
    .all<{ id: number }>('SELECT id FROM projects WHERE deleted_at IS NULL ORDER BY name')
    .map(({ id }) => getProject(workspace, id));
}

export function getProject(workspace: Workspace, id: number): Project {
  const sql =
    'SELECT id, uid, name, subject, template, segmentation, ordered, simulated, ejection FROM projects WHERE id = ?';
  const row = found(workspace.get<Row>(sql, id), text('project', '项目'));
  return {
    ...row,
    segmentation: segmentationSchema.parse(JSON.parse(row.segmentation)),
    ordered: Boolean(row.ordered),
    simulated: Boolean(row.simulated),
    classes: listClasses(workspace, id),
    fields: listFields(workspace, id),
    partClasses: listPartClasses(workspace, id),
    ejection: JSON.parse(row.ejection),
  };
}

export function findProject(workspace: Workspace, name: string): Project | undefined {
  const all = workspace.all<{ id: number; name: string }>('SELECT id, name FROM projects WHERE deleted_at IS NULL');
  const row = findByName(all, name);
  return row && getProject(workspace, row.id);
}

export function projectNamed(workspace: Workspace, name: string): Project {
  const project = findProject(workspace, name);
  if (project) return project;
  const names = listProjects(workspace).map((other) => other.name);
  throw unknownName(text('project', '项目'), name, names);
}

export function assertProjectNameFree(workspace: Workspace, name: string): void {
  if (findProject(workspace, name)) throw nameTaken(text('project', '项目'), name);
}

export function createProject(workspace: Workspace, draft: NewProject): Project {
  const { name, template = 'blank', language = 'en', simulated = false } = draft;
  const { subject, segmentation = {}, ordered = false, classes, parts = [] } = TEMPLATES[template];
  return workspace.transact(() => {
    assertProjectNameFree(workspace, name);
    const id = workspace.insert('projects', {
      uid: randomUUID(),
      name,
      subject: draft.subject ?? subject,
      template,
      segmentation: segmentationSchema.parse(draft.segmentation ?? segmentation),
      ordered: draft.ordered ?? ordered,
      simulated,
      ejection: draft.ejection ?? ({ threshold: null, novelty: 1 } satisfies Ejection),
      createdAt: now(),
    });
    for (const entry of classes) ensureClass(workspace, id, entry.name[language], entry.eject);
    for (const part of parts) ensurePartClass(workspace, id, part[language]);
    if (template === 'gb-2635')
      for (const field of missingGradeFields(workspace, id, language)) addField(workspace, id, field);
    return getProject(workspace, id);
  });
}

export function setEjection(workspace: Workspace, projectId: number, change: Partial<Ejection>): void {
  workspace.transact(() => {
    const ejection = { ...getProject(workspace, projectId).ejection, ...change };
    workspace.run('UPDATE projects SET ejection = ? WHERE id = ?', JSON.stringify(ejection), projectId);
  });
}
