import { z } from 'zod';
import { nameSchema, nothing, ofProject } from '../../shared/schemas.ts';
import { SUBJECTS } from '../../shared/segmentation.ts';
import { TEMPLATE_NAMES } from '../../shared/templates.ts';
import { LANGUAGES } from '../../shared/text.ts';
import { command, query } from '../workspace/operation.ts';
import { preferences } from '../workspace/preferences.ts';
import { assertProjectNameFree, createProject, findProject, getProject, listProjects } from '../workspace/projects.ts';
import { now, type Workspace } from '../workspace/workspace.ts';

const newProjectSchema = z.object({
  name: nameSchema,
  template: z.enum(TEMPLATE_NAMES).optional(),
  subject: z.enum(SUBJECTS).optional(),
  language: z.enum(LANGUAGES).optional(),
});

function assertNameFree(workspace: Workspace, projectId: number, name: string): void {
  if (findProject(workspace, name)?.id !== projectId) assertProjectNameFree(workspace, name);
}

export const projectOperations = {
  'projects.list': query('staff', nothing, ({ workspace }) => listProjects(workspace)),

  'projects.create': command('staff', newProjectSchema, ({ workspace }, draft) => {
    const project = createProject(workspace, draft);
    preferences.write(workspace, { ...preferences.read(workspace), projectId: project.id });
    return project;
  }),

  'projects.update': command(
    'staff',
    ofProject.extend({ name: nameSchema, ordered: z.boolean() }),
    ({ workspace }, { projectId, name, ordered }) => {
      assertNameFree(workspace, projectId, name);
      workspace.run('UPDATE projects SET name = ?, ordered = ? WHERE id = ?', name, Number(ordered), projectId);
    },
  ),

  'projects.delete': command('engineer', ofProject, ({ workspace }, { projectId }) => {
    workspace.run('UPDATE projects SET deleted_at = ? WHERE id = ? AND deleted_at IS NULL', now(), projectId);
  }),

  'projects.bin': query('staff', nothing, ({ workspace }) =>
    workspace.all<{ id: number; name: string; deletedAt: string }>(
      'SELECT id, name, deleted_at AS deletedAt FROM projects WHERE deleted_at IS NOT NULL ORDER BY deleted_at DESC',
    ),
  ),

  'projects.restore': command(
    'engineer',
    ofProject.extend({ name: nameSchema.optional() }),
    ({ workspace }, { projectId, name }) => {
      const wanted = name ?? getProject(workspace, projectId).name;
      assertNameFree(workspace, projectId, wanted);
      workspace.run('UPDATE projects SET deleted_at = NULL, name = ? WHERE id = ?', wanted, projectId);
    },
  ),
};
