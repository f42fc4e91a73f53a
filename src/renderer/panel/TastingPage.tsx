import { Alert, Button, Chip, Stack, Tab, Tabs, Typography } from '@mui/material';
import { Award, FileOutput, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { text } from '../../shared/text.ts';
import { useCommand, useQueryOf } from '../api/queries.ts';
import { FormDialog } from '../components/FormDialog.tsx';
import { IconAction } from '../components/IconAction.tsx';
import { dateTime } from '../i18n/format.ts';
import { useText } from '../i18n/language.ts';
import { ExportScoresDialog } from './ExportScoresDialog.tsx';
import { ReportPage } from './results/ReportPage.tsx';
import { ScoresPage } from './ScoresPage.tsx';
import { ServingPage } from './ServingPage.tsx';
import { GradesDialog } from './schemes/GradesDialog.tsx';
import { NoGrades } from './schemes/NoGrades.tsx';
import { TermsSection } from './TermsSection.tsx';
import { TrainingPage } from './TrainingPage.tsx';

const PAGES = {
  serving: text('Serving', '出样与评分'),
  results: text('Results', '结果'),
  tasters: text('Panel performance', '审评员表现'),
  plots: text('Plots', '图表'),
  scores: text('Scores', '评分明细'),
  training: text('Training', '用于训练'),
};
type Page = keyof typeof PAGES;

const WHILE_OPEN: Page[] = ['serving', 'scores'];
const ONCE_CLOSED: Page[] = ['results', 'tasters', 'plots', 'scores', 'training'];

export function TastingPage({ id }: { id: number }): ReactNode {
  const t = useText();
  const [wanted, setPage] = useState<Page>();
  const [dialog, setDialog] = useState<'close' | 'delete' | 'export' | 'grades'>();
  const close = useCommand('tastings.close');
  const remove = useCommand('tastings.delete');
  const tasting = useQueryOf('tastings.get', remove.isPending || remove.isSuccess ? null : { tastingId: id }).data;
  if (!tasting) return null;

  const open = tasting.closedAt === null;
  const pages = open ? WHILE_OPEN : ONCE_CLOSED;
  const page = pages.find((other) => other === wanted) ?? pages[0];
  const missing = tasting.seats.reduce(
    (total, { cups, scores }) => total + cups * tasting.attributes.length - scores,
    0,
  );
  const dismiss = (): void => setDialog(undefined);

  return (
    <>
      <Stack direction="row" sx={{ alignItems: 'center', flexWrap: 'wrap', columnGap: 1 }}>
        <Typography variant="h2" sx={{ overflowWrap: 'anywhere' }}>
          {tasting.name}
        </Typography>
        {tasting.scheme && <Chip label={tasting.scheme.name} />}
        <Stack direction="row" spacing={1} sx={{ alignItems: 'center', flex: 'auto', minWidth: 0 }}>
          <Tabs value={page} onChange={(_, next) => setPage(next)} variant="scrollable" sx={{ flex: 1 }}>
            {pages.map((name) => (
              <Tab key={name} value={name} label={t(PAGES[name])} />
            ))}
          </Tabs>
          {open && (
            <Button variant="contained" onClick={() => setDialog('close')}>
              {t('Close the tasting', '结束审评')}
            </Button>
          )}
          {tasting.scheme && (
            <IconAction icon={Award} label={t('Grades', '等级')} onClick={() => setDialog('grades')} />
          )}
          <IconAction icon={FileOutput} label={t('Export', '导出')} onClick={() => setDialog('export')} />
          <IconAction icon={Trash2} label={t('Move to the bin', '移入回收站')} onClick={() => setDialog('delete')} />
        </Stack>
      </Stack>
      {tasting.scheme?.bands.length === 0 && <NoGrades onAdd={() => setDialog('grades')} />}
      {tasting.notes.map((note) => (
        <Alert key={note.id} severity="warning">
          {[dateTime(note.madeAt), note.operator, t(note.words)].filter(Boolean).join(' · ')}
        </Alert>
      ))}
      {page === 'serving' && <ServingPage tasting={tasting} />}
      {page === 'scores' && <ScoresPage tastingId={id} />}
      {page === 'training' && <TrainingPage tastingId={id} />}
      {(page === 'results' || page === 'tasters' || page === 'plots') && <ReportPage tasting={tasting} page={page} />}
      {page === 'results' && <TermsSection tastingId={id} />}
      {dialog === 'grades' && tasting.scheme && (
        <GradesDialog tastingId={id} scheme={tasting.scheme} closed={!open} onClose={dismiss} />
      )}
      {dialog === 'export' && <ExportScoresDialog id={id} name={tasting.name} onClose={dismiss} />}
      {dialog === 'close' && (
        <FormDialog
          title={t('Close the tasting?', '结束审评？')}
          action={t('Close it', '结束')}
          onSubmit={() => close.mutate({ tastingId: id }, { onSettled: dismiss })}
          onClose={dismiss}
        >
          {missing > 0 && t(`Scores still missing: ${missing}. `, `尚有 ${missing} 个评分未填。`)}
          {t(
            'The tasters’ links end, so an offline phone can no longer send its scores. Any later change needs a reason.',
            '结束后审评员的链接即失效，离线手机上的评分将无法发送；更正评分须填写原因。',
          )}
        </FormDialog>
      )}
      {dialog === 'delete' && (
        <FormDialog
          title={t('Move this tasting to the bin?', '将此审评移入回收站？')}
          action={t('Move to the bin', '移入回收站')}
          onSubmit={() => remove.mutate({ tastingId: id }, { onSettled: dismiss })}
          onClose={dismiss}
        >
          {open
            ? t(
                'Tasters cannot score until it is brought back, with the same slips.',
                '还原之前审评员无法评分；还原后原凭条仍然有效。',
              )
            : t(
                'Its lots lose its score. Labels that it gave stay. It can be brought back.',
                '其批次不再带有此评分；已写入的标注保留。之后可以还原。',
              )}
        </FormDialog>
      )}
    </>
  );
}
