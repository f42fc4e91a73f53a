import { Button, Link, Stack, Typography } from '@mui/material';
import type { ReactNode } from 'react';
import type { DisputedLabel, LabelConflict } from '../../../main/exchange/package/conflicts.ts';
import { mediaUrl } from '../../api/client.ts';
import { useCommand, useQueryOf } from '../../api/queries.ts';
import { useProject } from '../../components/project.ts';
import { Section } from '../../components/Section.tsx';
import { Swatch } from '../../components/Swatch.tsx';
import { count, dateTime } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';

type Side = 'ours' | 'theirs';

function Candidate({ from, label, onChoose }: { from: string; label: DisputedLabel; onChoose(): void }): ReactNode {
  const t = useText();
  const { value, colour, by, at } = label;
  return (
    <Button
      variant="outlined"
      color="inherit"
      onClick={onChoose}
      sx={{ flex: 1, minWidth: 0, display: 'block', textAlign: 'start', borderColor: 'divider', height: 'auto' }}
    >
      <Stack direction="row" spacing={1} sx={{ alignItems: 'center' }}>
        {colour && <Swatch colour={colour} />}
        <Typography noWrap sx={{ fontWeight: 600 }}>
          {value ?? t('No label', '未标注')}
        </Typography>
      </Stack>
      <Typography noWrap variant="caption" color="textSecondary" component="p">
        {[from, by, at && dateTime(at)].filter(Boolean).join(' · ')}
      </Typography>
    </Button>
  );
}

function Conflict({ conflict, onChoose }: { conflict: LabelConflict; onChoose(side: Side): void }): ReactNode {
  const t = useText();
  const { objectId, captureId, picture, field, source, ours, theirs } = conflict;
  const { id: projectId } = useProject();
  const key = useQueryOf('wall.tiles', { projectId, ids: [objectId] }, { live: false }).data?.[0]?.key;
  return (
    <Stack
      role="group"
      aria-label={picture}
      direction="row"
      spacing={1.5}
      sx={{ alignItems: 'center', py: 1, borderTop: 1, borderColor: 'divider' }}
    >
      <img
        alt=""
        width={88}
        height={88}
        style={{ objectFit: 'contain' }}
        src={key && mediaUrl('wall.picture', { captureId, id: objectId, key })}
      />
      <Stack sx={{ width: 180 }}>
        <Link href={`#/label/${captureId}/${objectId}`} noWrap title={picture}>
          {picture}
        </Link>
        <Typography noWrap color="textSecondary">
          {field ?? t('Class', '类别')}
        </Typography>
      </Stack>
      <Candidate from={t('Here', '本工作区')} label={ours} onChoose={() => onChoose('ours')} />
      <Candidate from={source} label={theirs} onChoose={() => onChoose('theirs')} />
    </Stack>
  );
}

/** Labels on which an imported project disagrees with this one. Nothing, while there is none. */
export function Conflicts(): ReactNode {
  const t = useText();
  const { id: projectId } = useProject();
  const { data } = useQueryOf('conflicts.list', { projectId, limit: 10 });
  const command = useCommand('conflicts.settle');
  if (!data?.total) return null;

  const settle = (first: number, last: number, keep: Side): void => command.mutate({ projectId, first, last, keep });
  return (
    <Section
      title={t(`Conflicting labels: ${count(data.total)}`, `标注冲突：${count(data.total)} 处`)}
      hint={t(
        'An imported project labels these otherwise. Click the label that is right; until then, the one here counts.',
        '导入的项目对这些物料的标注不同。请单击正确的一项；在此之前以本工作区的为准。',
      )}
      actions={
        <>
          <Button onClick={() => settle(1, data.last, 'ours')}>{t('Keep all from here', '全部保留本工作区的')}</Button>
          <Button onClick={() => settle(1, data.last, 'theirs')}>{t('Take all imported', '全部采用导入的')}</Button>
        </>
      }
    >
      {data.conflicts.map((conflict) => (
        <Conflict key={conflict.id} conflict={conflict} onChoose={(side) => settle(conflict.id, conflict.id, side)} />
      ))}
    </Section>
  );
}
