import { Button, Stack, Typography } from '@mui/material';
import { type ReactNode, use, useState } from 'react';
import { FieldError } from '../../shared/errors.ts';
import { runName } from '../../shared/modelRoles.ts';
import { type BinContents, binLine } from '../../shared/upkeep.ts';
import { call } from '../api/client.ts';
import { useCommand, useQueryOf } from '../api/queries.ts';
import { useMay } from '../api/visitor.ts';
import { Field } from '../components/Field.tsx';
import { FormDialog } from '../components/FormDialog.tsx';
import { notifyFailure } from '../components/notices.ts';
import { ProjectContext } from '../components/project.ts';
import { Section } from '../components/Section.tsx';
import { dateTime } from '../i18n/format.ts';
import { useText } from '../i18n/language.ts';
import { upkeep } from './upkeep.ts';

/** Lists deleted projects, and the open project's deleted runs. Captures and tastings are listed on their own screens. */
export function Bin(): ReactNode {
  const t = useText();
  const project = use(ProjectContext);
  const { data: contents } = useQueryOf('bin.contents', {});
  const { data: projects = [] } = useQueryOf('projects.bin', {});
  const { data: runs = [] } = useQueryOf('runs.bin', project ? { projectId: project.id } : null);
  const restoreRun = useCommand('runs.restore').mutate;
  const mayEmpty = useMay('engineer at host');
  const [renaming, setRenaming] = useState<{ id: number; name: string }>();
  const [asked, setAsked] = useState<BinContents>();
  if (!contents || !Object.values(contents).some(Boolean)) return null;

  return (
    <Section
      title={t('Bin', '回收站')}
      hint={t(binLine(contents))}
      actions={
        mayEmpty && (
          <Button color="error" onClick={() => setAsked(contents)}>
            {t('Empty the bin…', '清空回收站…')}
          </Button>
        )
      }
    >
      {projects.map(({ id, name, deletedAt }) => (
        <Binned
          key={id}
          name={name}
          deletedAt={deletedAt}
          onRestore={() =>
            call('projects.restore', { projectId: id }).catch((error) =>
              error instanceof FieldError ? setRenaming({ id, name }) : notifyFailure(error),
            )
          }
        />
      ))}
      {runs.map(({ id, version, deletedAt }) => (
        <Binned key={id} name={t(runName(version))} deletedAt={deletedAt} onRestore={() => restoreRun({ runId: id })} />
      ))}
      {renaming && <RestoreAsDialog {...renaming} onClose={() => setRenaming(undefined)} />}
      {asked && <EmptyDialog contents={asked} onClose={() => setAsked(undefined)} />}
    </Section>
  );
}

function Binned({ name, deletedAt, onRestore }: { name: string; deletedAt: string; onRestore(): void }): ReactNode {
  const t = useText();
  const mayRestore = useMay('engineer');
  return (
    <Stack direction="row" spacing={1.5} sx={{ alignItems: 'center' }}>
      <Typography noWrap sx={{ flex: 1 }}>
        {name}
      </Typography>
      <Typography color="textSecondary">{dateTime(deletedAt)}</Typography>
      {mayRestore && <Button onClick={onRestore}>{t('Restore', '还原')}</Button>}
    </Stack>
  );
}

function RestoreAsDialog({ id, name, onClose }: { id: number; name: string; onClose(): void }): ReactNode {
  const t = useText();
  const restore = useCommand('projects.restore').mutateAsync;
  const [typed, setTyped] = useState(`${name} (2)`);
  return (
    <FormDialog
      title={t('Restore under another name', '换个名称还原')}
      action={t('Restore', '还原')}
      onSubmit={() => restore({ projectId: id, name: typed }).then(onClose, () => {})}
      onClose={onClose}
    >
      <Typography>{t(`Another project is now called “${name}”.`, `已有其他项目名为“${name}”。`)}</Typography>
      <Field autoFocus name="name" label={t('Name', '名称')} value={typed} onType={setTyped} />
    </FormDialog>
  );
}

function EmptyDialog({ contents, onClose }: { contents: BinContents; onClose(): void }): ReactNode {
  const t = useText();
  return (
    <FormDialog
      title={t('Empty the bin?', '清空回收站？')}
      action={t('Delete for good', '彻底删除')}
      onSubmit={() => upkeep('emptyBin', contents).then(onClose, notifyFailure)}
      onClose={onClose}
    >
      <Typography sx={{ fontWeight: 600 }}>{t(binLine(contents))}</Typography>
      <Typography>
        {t(
          'These are deleted from the whole workspace, with their labels and scores. Daily copies cannot bring the pictures back. A picture that a model or another capture still needs stays on the disk.',
          '将从整个工作区删除以上内容及其标注和评分，每日副本也无法找回这些图片。模型或其他图片仍在使用的文件会保留在磁盘上。',
        )}
      </Typography>
      <Typography>
        {t('Cameras and tasters’ phones pause meanwhile.', '清空期间，相机和审评员的手机会暂时断开。')}
      </Typography>
    </FormDialog>
  );
}
