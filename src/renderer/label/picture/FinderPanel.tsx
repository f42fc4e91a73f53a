import { Alert, Button, Stack, Typography } from '@mui/material';
import type { ReactNode } from 'react';
import type { Doubt } from '../../../shared/finding.ts';
import { percent } from '../../../shared/percent.ts';
import { type Text, text } from '../../../shared/text.ts';
import type { OutputOf } from '../../api/client.ts';
import { dismissJob, useJob } from '../../api/jobs.ts';
import { useQueryOf } from '../../api/queries.ts';
import { Doubts } from '../../components/Doubts.tsx';
import { JobProgress } from '../../components/JobProgress.tsx';
import { useProject } from '../../components/project.ts';
import { Section } from '../../components/Section.tsx';
import { count } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';
import { actsInOrder } from '../inputQueue.ts';
import { doubtOnCanvas } from './doubts.ts';

type Taught = OutputOf<'finder.teach'>;

function adviceOf({ hasExamples, isLearned }: OutputOf<'finder.status'>): Text {
  if (isLearned)
    return text('Still wrong? Finish more pictures and teach it again.', '仍有错误？请多完成几张图片，再训练查找器。');
  if (hasExamples) {
    return text(
      'It can learn from the finished and imported outlines, and redo the rest. Your work stays.',
      '可学习已完成或导入的轮廓，并重新勾画其余图片。人工改动保持不变。',
    );
  }
  return text(
    'Outlines often wrong? Mend them all in two or three pictures, mark each done, and teach it.',
    '轮廓经常出错？请修正两三张图片的全部轮廓并标记完成，再训练查找器。',
  );
}

function choiceOf({ chosen, candidates }: Taught): Text {
  if (!candidates) {
    return text(
      'Nothing to learn: there are too few pieces, or the plain finder agrees with your outlines.',
      '无需训练：物料太少，或基础查找器的结果已与人工轮廓一致。',
    );
  }
  const [learned, plain] = [candidates.learned, candidates.plain].map((f1) => percent(f1, 0));
  return chosen === 'learned'
    ? text(
        `The learned finder scored ${learned} against the plain one’s ${plain}. Import and Capture now use it too.`,
        `训练后得分 ${learned}，基础查找器为 ${plain}。此后导入和采集也将使用它。`,
      )
    : text(
        `The plain finder stays: it scored ${plain} against the learned one’s ${learned}. Finish more pictures and try again.`,
        `仍使用基础查找器：其得分 ${plain}，训练后为 ${learned}。请多完成几张图片后再试。`,
      );
}

function changeOf({ changed, before, after }: Taught): Text {
  if (changed === 0) return text('No outline changed.', '轮廓没有变化。');
  return text(
    `Pictures outlined again: ${count(changed)}, with ${count(after)} outlines in place of ${count(before)}. Undo takes that back.`,
    `已重新勾画 ${count(changed)} 张图片，轮廓由 ${count(before)} 个变为 ${count(after)} 个。可撤销。`,
  );
}

/** What is doubtful in this picture, and teaching the project's finder from the pictures that people have mended. */
export function FinderPanel({ doubts }: { doubts: Doubt[] }): ReactNode {
  const t = useText();
  const { id: projectId } = useProject();
  const { data } = useQueryOf('finder.status', { projectId });
  const { status, running, start } = useJob('finder.teach', (input) => input.projectId === projectId);
  if (!data) return null;

  const { hasExamples, isLearned } = data;
  const kind = (
    <Typography variant="caption" color="textSecondary">
      {isLearned ? t('Learned', '已训练') : t('Plain', '基础')}
    </Typography>
  );
  const advice = running
    ? text('This takes up to three minutes. You can go on working.', '最多约需三分钟，期间可继续操作。')
    : adviceOf(data);
  return (
    <Section title={t('Finder', '查找器')} actions={kind}>
      <Stack spacing={0.75} sx={{ '& > *': { minWidth: '0 !important' } }}>
        <Doubts doubts={doubts} words={doubtOnCanvas} />
        {status?.state === 'done' ? (
          <Alert
            role="status"
            severity="info"
            icon={false}
            closeText={t('Close', '关闭')}
            onClose={() => dismissJob(status.id)}
            sx={{ py: 0, px: 1 }}
          >
            <div>{t(choiceOf(status.result))}</div>
            {t(changeOf(status.result))}
          </Alert>
        ) : (
          <Typography color="textSecondary">{t(advice)}</Typography>
        )}
        {status?.state === 'cancelled' && (
          <Typography role="status">
            {t('Cancelled. Any outlines that were already redone stay.', '已取消。已重新勾画的轮廓保留。')}
          </Typography>
        )}
        {!running && (
          <Button variant={hasExamples ? 'outlined' : 'text'} {...actsInOrder(() => void start({ projectId }))}>
            {t('Teach it and outline the rest', '训练并重新勾画其余图片')}
          </Button>
        )}
        <JobProgress status={status} />
      </Stack>
    </Section>
  );
}
