import { Box, Button, Stack, Typography } from '@mui/material';
import type { ReactNode } from 'react';
import { CLASS_FIELD } from '../../../shared/fields.ts';
import { useQueryOf } from '../../api/queries.ts';
import { useProject } from '../../components/project.ts';
import { Section } from '../../components/Section.tsx';
import { count } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';
import { FieldChoice } from '../classes/FieldChoice.tsx';
import { useField } from '../field.ts';
import { Frame } from '../frame/Frame.tsx';
import { Conflicts } from './Conflicts.tsx';
import { Counts } from './Counts.tsx';
import { Duplicates } from './Duplicates.tsx';
import { History } from './History.tsx';

function Queue({
  title,
  size,
  hint,
  href,
}: {
  title: string;
  size: number | undefined;
  hint: string;
  href: string;
}): ReactNode {
  const t = useText();
  const open = (
    <Button href={href} disabled={!size}>
      {t('Work through', '去处理')}
    </Button>
  );
  return (
    <Section title={title} actions={open} sx={{ flex: 1 }}>
      <Typography variant="h1" component="p">
        {size === undefined ? '…' : count(size)}
      </Typography>
      <Typography color="textSecondary">{hint}</Typography>
    </Section>
  );
}

export function ReviewView(): ReactNode {
  const t = useText();
  const { id: projectId, fields } = useProject();
  const field = useField();
  const place = { projectId, fieldId: field.id };
  const { data: counts } = useQueryOf('review.counts', place);
  const { data: progress } = useQueryOf('review.progress', { projectId });
  const { data: start } = useQueryOf('label.start', { projectId });
  const { data: assistant } = useQueryOf('assistant.status', place);
  const [done, empty] = [progress?.done ?? 0, progress?.empty ?? 0].map(count);
  return (
    <Frame view="review">
      <Stack spacing={1.5} sx={{ p: 1.5, overflowY: 'auto' }}>
        <Conflicts />
        <FieldChoice />
        <Stack direction="row" spacing={1.5}>
          <Queue
            title={t('Unfinished pictures', '未完成的图片')}
            size={progress?.open}
            hint={t(`${done} done, ${empty} checked and empty.`, `已完成 ${done} 张，确认无目标 ${empty} 张。`)}
            href={`#/label/${start?.captureId}`}
          />
          <Queue
            title={t('Disputed labels', '存疑标注')}
            size={assistant?.learning && !counts?.disputed ? undefined : counts?.disputed}
            hint={t(
              'A model that never saw the label is confident of another.',
              '未见过该标注的模型有把握地给出了不同结果。',
            )}
            href="#/label/wall/disputed"
          />
          <Queue
            title={t('From sorters', '分选机回传')}
            size={counts?.fromSorters}
            hint={t('Pieces that a sorter was unsure of.', '分选机拿不准的物料。')}
            href="#/label/wall/sorter"
          />
        </Stack>
        {[field, ...fields.filter(({ byClass }) => byClass && field.id === CLASS_FIELD)].map((one) => (
          <Counts key={one.id} field={one} />
        ))}
        <Box sx={{ display: 'grid', gridTemplateColumns: { xs: '1fr', lg: '2fr 1fr' }, gap: 1.5, alignItems: 'start' }}>
          <Section title={t('History', '修改记录')}>
            <History />
          </Section>
          <Duplicates />
        </Box>
      </Stack>
    </Frame>
  );
}
