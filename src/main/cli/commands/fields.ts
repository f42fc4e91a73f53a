import { LabError } from '../../../shared/errors.ts';
import { FIELD_KIND_NAMES, FIELD_KINDS, type Field, type FieldKind } from '../../../shared/fields.ts';
import { findByName, unknownName } from '../../../shared/names.ts';
import { text } from '../../../shared/text.ts';
import { classOperations } from '../../labeling/classes.ts';
import { fieldOperations } from '../../labeling/fields.ts';
import { listFields } from '../../workspace/fields.ts';
import { type ProjectContext, type ProjectOptions, projectCommand } from '../context.ts';
import { language, t } from '../terminal.ts';

interface Options extends ProjectOptions {
  kind?: FieldKind;
  values?: string[];
  rename?: string;
  delete?: boolean;
  confirmGb2635?: boolean;
}

/** Makes the field if it is missing, and gives it the values that it lacks. */
async function change(
  { workspace, projectId, options, perform }: ProjectContext<Options>,
  name: string,
): Promise<void> {
  const { kind, values = [], rename } = options;
  const fields = listFields(workspace, projectId);
  const field = findByName(fields, name);
  if (!field) {
    if (rename || options.delete || (!kind && values.length === 0))
      throw unknownName(
        text('field', '标注项'),
        name,
        fields.map((other) => other.name),
        text('--kind or --values makes one.', '加 --kind 或 --values 可新建。'),
      );
    await perform(fieldOperations['fields.add'], { projectId, name, kind: kind ?? 'choice', values });
    return;
  }
  const place = { projectId, fieldId: field.id };
  if (options.delete) return perform(fieldOperations['fields.delete'], place);
  if (kind && (kind === 'number') !== (field.kind === 'number')) {
    throw new LabError(
      `"${field.name}" cannot change between a number and a choice. Delete it, and make it again.`,
      `“${field.name}”不能在数值与选项之间转换。请删除后重建。`,
    );
  }
  for (const value of values.filter((one) => !findByName(field.classes, one)))
    await perform(classOperations['classes.add'], { ...place, name: value });
  await perform(fieldOperations['fields.update'], { ...place, name: rename, ordered: kind && kind === 'ordered' });
}

const valuesOf = ({ kind, classes }: Field): string[] =>
  kind === 'number' ? [] : classes.flatMap(({ name, archived }) => (archived ? [] : name));

export const fieldsCommand = projectCommand(
  'fields',
  t('list the label fields, or make or change one', '列出标注项，或新建、修改标注项'),
)
  .argument('[name]', t('the field to make or change', '要新建或修改的标注项'))
  .choice('--kind <kind>', t('choice, if only values are given', '只给出可选值时为 choice'), FIELD_KINDS)
  .option('--values <values...>', t('add these, in order', '按顺序添加这些可选值'))
  .option('--rename <name>', t('its new name', '新名称'))
  .option('--delete', t('delete it; the history can bring it back', '删除；可从修改记录恢复'))
  .option(
    '--confirm-gb2635',
    t("add GB 2635's fields, as checked against your copy", '添加 GB 2635 的标注项，并确认已与标准文本核对'),
  )
  .inProject<Options>(async (cli, name?: string) => {
    const { workspace, projectId, options, perform, print } = cli;
    if (options.confirmGb2635) await perform(fieldOperations['fields.confirmStandard'], { projectId, language });
    if (name || options.kind || options.values || options.rename || options.delete) await change(cli, name ?? '');
    const fields = listFields(workspace, projectId).map((field) => ({
      name: field.name,
      kind: field.kind,
      values: valuesOf(field),
    }));
    const lines = fields.map(({ name, kind, values }) =>
      [name, t(FIELD_KIND_NAMES[kind]), values.join(', ')].join('\t'),
    );
    print(fields, lines.length > 0 ? lines : [t('No fields yet.', '还没有标注项。')]);
  });
