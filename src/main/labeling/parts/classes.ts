import { findByName, nameTaken } from '../../../shared/names.ts';
import { idSchema, nameSchema, ofProject } from '../../../shared/schemas.ts';
import { text } from '../../../shared/text.ts';
import { recordEdit } from '../../store/history/edit.ts';
import { command } from '../../workspace/operation.ts';
import { ensurePartClass, getPartClass, listPartClasses, PART_CLASS } from '../../workspace/partClasses.ts';
import { now, type Workspace } from '../../workspace/workspace.ts';

const ofPartClass = ofProject.extend({ id: idSchema });

function requireFree(workspace: Workspace, projectId: number, name: string, ownId?: number): void {
  const others = listPartClasses(workspace, projectId).filter(({ id }) => id !== ownId);
  if (findByName(others, name)) throw nameTaken(PART_CLASS, name, 'part');
}

export const partClassOperations = {
  'partClasses.add': command('staff', ofProject.extend({ name: nameSchema }), (context, { projectId, name }) =>
    recordEdit(context, { projectId, words: text(`Added the part ${name}`, `新增局部区域类别${name}`) }, (edit) => {
      requireFree(edit.workspace, projectId, name);
      const id = ensurePartClass(edit.workspace, projectId, name);
      edit.remember('part_classes', id, { deletedAt: now() }, { deletedAt: null });
      return id;
    }),
  ),

  'partClasses.rename': command(
    'staff',
    ofPartClass.extend({ name: nameSchema }),
    (context, { projectId, id, name }) => {
      const old = getPartClass(context.workspace, projectId, id).name;
      recordEdit(context, { projectId, words: text(`Renamed ${old} to ${name}`, `将${old}改名为${name}`) }, (edit) => {
        requireFree(edit.workspace, projectId, name, id);
        edit.set('part_classes', id, { name });
      });
    },
  ),

  /** Its parts go with it, and come back if this is undone. */
  'partClasses.delete': command('staff', ofPartClass, (context, { projectId, id }) => {
    const { name } = getPartClass(context.workspace, projectId, id);
    recordEdit(context, { projectId, words: text(`Deleted the part ${name}`, `删除局部区域类别${name}`) }, (edit) =>
      edit.set('part_classes', id, { deletedAt: now() }),
    );
  }),
};
