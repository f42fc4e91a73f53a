import { Alert, Typography } from '@mui/material';
import { type ReactNode, useState } from 'react';
import type { LabelClass } from '../../../main/workspace/classes.ts';
import { useCommand, useQueryOf } from '../../api/queries.ts';
import { Check } from '../../components/Check.tsx';
import { FormDialog } from '../../components/FormDialog.tsx';
import { useProject } from '../../components/project.ts';
import { count } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';

interface Props {
  fieldId: number;
  entry: LabelClass;
  onClose(): void;
}

/** Undefined until it is known. */
function useLabelCount({ id }: LabelClass, fieldId: number): string | undefined {
  const { data } = useQueryOf('wall.counts', { projectId: useProject().id, fieldId });
  return data && count(data.find(({ classId }) => classId === id)?.count ?? 0);
}

export function MergeDialog({ fieldId, entry, into, onClose }: Props & { into: LabelClass }): ReactNode {
  const t = useText();
  const input = { projectId: useProject().id, classId: entry.id, intoId: into.id };
  const [eject, setEject] = useState(entry.eject || into.eject);
  const [moved, held] = [useLabelCount(entry, fieldId), useLabelCount(into, fieldId)];
  const { range, lost } = useQueryOf('classes.mergedRange', input).data ?? {};
  const merge = useCommand('classes.merge');
  return (
    <FormDialog
      title={t(`Merge ${entry.name} into ${into.name}`, `将${entry.name}并入${into.name}`)}
      action={t('Merge', '合并')}
      disabled={!moved}
      onSubmit={() => merge.mutate({ ...input, eject }, { onSuccess: onClose })}
      onClose={onClose}
    >
      <Typography>
        {t(
          `Labels that move: ${moved ?? '…'}. Already in ${into.name}: ${held ?? '…'}. The class ${entry.name} is then deleted.`,
          `将转移 ${moved ?? '…'} 条标注（${into.name}现有 ${held ?? '…'} 条），随后删除类别${entry.name}。`,
        )}
      </Typography>
      {range && (
        <Typography>
          {t(
            `Leaves ${range.first}-${range.last} will propose ${into.name}.`,
            `叶位 ${range.first}-${range.last} 将建议为${into.name}。`,
          )}
        </Typography>
      )}
      {lost && (
        <Alert severity="warning">
          {t(
            `Leaves ${lost.first}-${lost.last} will propose nothing, because another class’s range lies between the two.`,
            `两个范围之间隔着其他类别，叶位 ${lost.first}-${lost.last} 将不再给出建议。`,
          )}
        </Alert>
      )}
      {entry.eject !== into.eject && (
        <Check
          label={t(
            `Eject the merged class (so far only ${(entry.eject ? entry : into).name} is ejected)`,
            `剔除合并后的类别（目前只剔除${(entry.eject ? entry : into).name}）`,
          )}
          checked={eject}
          onChange={setEject}
        />
      )}
    </FormDialog>
  );
}

export function DeleteDialog({ fieldId, entry, onClose }: Props): ReactNode {
  const t = useText();
  const { id: projectId } = useProject();
  const labels = useLabelCount(entry, fieldId);
  const remove = useCommand('classes.delete');
  return (
    <FormDialog
      title={t(`Delete the class ${entry.name}`, `删除类别${entry.name}`)}
      action={t('Delete', '删除')}
      disabled={!labels}
      onSubmit={() => remove.mutate({ projectId, classId: entry.id }, { onSuccess: onClose })}
      onClose={onClose}
    >
      <Typography>
        {t(
          `Pieces that lose their label: ${labels ?? '…'}, and any in the bin. Their outlines stay. Undo brings the class and its labels back.`,
          `${labels ?? '…'} 个物料将变为未标注（回收站中的也一样），轮廓保留。撤销可恢复该类别及其标注。`,
        )}
      </Typography>
    </FormDialog>
  );
}
