import { Box } from '@mui/material';
import { type ReactNode, useState } from 'react';
import type { RunSummary } from '../../main/models/runs.ts';
import { useQueryOf } from '../api/queries.ts';
import { useVisitor } from '../api/visitor.ts';
import { Check } from '../components/Check.tsx';
import { Choice } from '../components/Choice.tsx';
import { FormDialog } from '../components/FormDialog.tsx';
import { PathField } from '../components/PathField.tsx';
import { useText } from '../i18n/language.ts';
import { useRunNames } from '../train/runs/naming.ts';
import { DeliveryDialog } from './DeliveryDialog.tsx';
import { isBare } from './sorters/useSorters.ts';

const TRIAL_SECONDS = 5;

export function PushDialog({ run, onClose }: { run: RunSummary; onClose(): void }): ReactNode {
  const t = useText();
  const { atHost } = useVisitor();
  const { data: sorters = [] } = useQueryOf('sorters.list', {});
  const { data: history = [] } = useQueryOf('line.history', { projectId: run.projectId });
  const model = useRunNames()[run.forLine ? 'full' : 'scored'](run);
  const [ticked, setTicked] = useState<string[]>([]);
  const [typed, setFolder] = useState<string>();
  const [first, setFirst] = useState<string | null>(null);
  const [checking, setChecking] = useState(false);

  // Beside sorters the field starts empty, or a push to them would also go to a folder that nobody asked for.
  const lastFolder = atHost && sorters.length === 0 ? history.find(({ sorter }) => isBare(sorter))?.sorter : '';
  const folder = typed ?? lastFolder ?? '';
  const chosen = [...ticked, ...(folder.trim() ? [folder.trim()] : [])];
  const leader = chosen.length > 1 && first !== null && chosen.includes(first) ? first : null;
  const title = t(`Push: ${model}`, `下发：${model}`);

  if (checking) {
    const targets = leader === null ? { to: chosen } : { to: [leader, ...chosen], trialSeconds: TRIAL_SECONDS };
    return (
      <DeliveryDialog
        name="line.push"
        order={{ projectId: run.projectId, runId: run.id, ...targets }}
        title={title}
        action={t('Push', '下发')}
        onBack={() => setChecking(false)}
        onClose={onClose}
      />
    );
  }

  const names = sorters.map(({ name }) => name);
  const tick = (label: string, these: string[]): ReactNode => (
    <Check
      key={these.join('\n')}
      label={label}
      checked={these.every((name) => ticked.includes(name))}
      onChange={(on) => setTicked(names.filter((name) => (these.includes(name) ? on : ticked.includes(name))))}
    />
  );
  return (
    <FormDialog
      operation="line.push"
      width="sm"
      title={title}
      action={t('See what changes', '查看变化')}
      disabled={chosen.length === 0}
      onSubmit={() => {
        setFolder(folder);
        setChecking(true);
      }}
      onClose={onClose}
    >
      {names.length > 0 && (
        <Box sx={{ display: 'grid', gridTemplateColumns: 'repeat(auto-fill, minmax(160px, 1fr))' }}>
          {names.length > 1 && tick(t('All sorters', '全部分选机'), names)}
          {names.map((name) => tick(name, [name]))}
        </Box>
      )}
      {!atHost &&
        names.length === 0 &&
        t('Register a sorter at the computer that holds the workspace first.', '请先在存放工作区的主机上登记分选机。')}
      {atHost && (
        <PathField
          kind="folder"
          autoFocus={names.length === 0}
          label={names.length > 0 ? t('Or a folder', '或文件夹') : t('Folder', '文件夹')}
          value={folder}
          onChange={setFolder}
          helperText={t(
            'A share or a USB stick. The model lands as project/version/model.onnx.',
            '共享文件夹或 U 盘。模型存放为 项目/版本/model.onnx。',
          )}
        />
      )}
      {chosen.length > 1 && (
        <Choice
          label={t('Order', '顺序')}
          value={leader}
          onChange={setFirst}
          options={[
            [null, t('All at once', '同时下发')],
            ...chosen.map(
              (name) =>
                [name, t(`${name} first, and the rest if it is well`, `先下发 ${name}，正常后再下发其余`)] as const,
            ),
          ]}
        />
      )}
    </FormDialog>
  );
}
