import { LabError } from '../../../shared/errors.ts';
import { findByName } from '../../../shared/names.ts';
import type { Manifest } from '../../bundle/manifest.ts';
import type { LearnedField } from '../../models/report.ts';
import { addClass } from '../../workspace/classes.ts';
import { addField, getField, listFields, missingGradeFields, type NewField } from '../../workspace/fields.ts';
import type { Workspace } from '../../workspace/workspace.ts';

type StatedField = NonNullable<Manifest['fields']>[number];

/** A tobacco grade's position, colour or grade is made as the template makes it, to be read off the class. */
function newField(workspace: Workspace, projectId: number, { name, kind, values, byClass }: StatedField): NewField {
  const templates = (['en', 'zh'] as const).flatMap((language) => missingGradeFields(workspace, projectId, language));
  const ofGrade = templates.find(
    (one) => one.gradePart && one.name === name && values.every((value) => findByName(one.values, value)),
  );
  return (byClass && ofGrade) || { name, kind, values: [] };
}

/** The project's field that a bundle's answers for. It is made, or given the values that it lacks. */
export function fieldFor(workspace: Workspace, projectId: number, stated: StatedField): LearnedField {
  const { name, kind, byClass } = stated;
  const id =
    findByName(listFields(workspace, projectId), name)?.id ??
    addField(workspace, projectId, newField(workspace, projectId, stated));
  const own = () => getField(workspace, projectId, id);
  if ((own().kind === 'number') !== (kind === 'number')) {
    throw new LabError(
      `The field "${name}" is a number in only one of the project and the bundle. Rename the project's, or import into a new project.`,
      `标注项“${name}”在项目和模型包中一个是数值、一个是选项。请给项目中的标注项改名，或导入到新项目。`,
    );
  }
  for (const value of stated.values)
    if (!findByName(own().classes, value)) addClass(workspace, projectId, { name: value, fieldId: id });
  const { classes } = own();
  const values = stated.values.flatMap((value) => findByName(classes, value) ?? []);
  return {
    id,
    name,
    kind,
    byClass,
    values: values.map((value) => ({
      id: value.id,
      name: value.name,
      colour: value.colour,
      level: classes.indexOf(value),
    })),
    samples: stated.metrics?.scored ?? 0,
  };
}
