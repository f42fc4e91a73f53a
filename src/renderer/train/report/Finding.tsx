import { Box, Link, Stack, Typography } from '@mui/material';
import type { ReactNode } from 'react';
import type { Run } from '../../../main/models/runs.ts';
import { type FindingCounts, f1Of, foundShare, type ScoredPicture } from '../../../shared/finding.ts';
import { percent } from '../../../shared/percent.ts';
import { text } from '../../../shared/text.ts';
import { sum } from '../../../shared/vector.ts';
import { useQueryOf } from '../../api/queries.ts';
import { Figures } from '../../components/Figures.tsx';
import { MarkedPicture } from '../../components/MarkedPicture.tsx';
import { Section } from '../../components/Section.tsx';
import { count } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';
import { leadOf } from '../figures.ts';
import { FOUND_RIGHTLY, UNSEEN } from '../terms.ts';
import { Lead } from './Headline.tsx';

const MISTAKES = [
  {
    kind: 'missed',
    title: text('Missed', '漏检'),
    meaning: text('no outline fits the piece', '物料没有吻合的轮廓'),
    style: { stroke: '#ff5252' },
    countIn: ({ missed, merged }: ScoredPicture) => missed - merged,
  },
  {
    kind: 'merged',
    title: text('Merged', '粘连'),
    meaning: text('in one outline with another piece', '与其他物料同在一个轮廓内'),
    style: { stroke: '#ffb300', strokeDasharray: '6 3' },
    countIn: ({ merged }: ScoredPicture) => merged,
  },
  {
    kind: 'invented',
    title: text('Invented', '误检'),
    meaning: text('an outline that fits no one piece', '轮廓与任何单个物料都不吻合'),
    style: { stroke: '#40c4ff', strokeDasharray: '2 2' },
    countIn: ({ invented }: ScoredPicture) => invented,
  },
] as const;

/** Two rows on A4. */
const PICTURES_SHOWN = 4;
const PICTURE_SIDE = 1000;

const wrongIn = ({ missed, invented }: FindingCounts): number => missed + invented;

/** The headline of a run that only finds. */
export function FinderHeadline({ run }: { run: Run }): ReactNode {
  const t = useText();
  const { finding, parts } = run.evaluation;
  if (parts && !finding) return null;
  const [found, there] = finding ? [finding.right + finding.invented, finding.right + finding.missed].map(count) : [];
  return (
    <Section title={finding ? t(UNSEEN.capture) : t('Not scored', '尚未评估')}>
      {finding && <Lead value={leadOf(run)} title={t(FOUND_RIGHTLY)} />}
      <Typography sx={{ my: 0.5 }}>
        {finding
          ? t(
              `It counted ${found} pieces where people marked ${there}. Missed, merged and invented pieces all count as wrong.`,
              `人工标出 ${there} 个物料，查找器数出 ${found} 个。漏检、粘连和误检均计为错误。`,
            )
          : t(
              'Nothing says yet how well it finds. Mend two or more pictures on Label, mark them done and train again; or look at its outlines under Deploy, Try a frame.',
              '目前无法判断查找效果。请在“标注”中修正至少两张图片并标记完成，再重新训练；也可在“部署”的“试分选”中查看轮廓。',
            )}
      </Typography>
      <Typography color="textSecondary">
        {t(
          'This model finds, counts and measures pieces. It tells no classes apart.',
          '此模型只查找、计数和测量物料，不区分类别。',
        )}
      </Typography>
    </Section>
  );
}

function Legend(): ReactNode {
  const t = useText();
  return (
    <Stack direction="row" sx={{ flexWrap: 'wrap', columnGap: 2, my: 1 }}>
      {MISTAKES.map(({ kind, title, meaning, style }) => (
        <Typography key={kind} variant="caption" sx={{ display: 'flex', alignItems: 'center', gap: 0.5 }}>
          <svg aria-hidden width={22} height={16}>
            <rect width={22} height={16} rx={2} fill="#333" />
            <rect x={3} y={3} width={16} height={10} fill="none" strokeWidth={2} {...style} />
          </svg>
          {t(title) + t(': ', '：') + t(meaning)}
        </Typography>
      ))}
    </Stack>
  );
}

/** How finding went on finished pictures that the finder had not learned from, with the worst of them. */
export function Finding({ run: { projectId, evaluation, report } }: { run: Run }): ReactNode {
  const t = useText();
  const { pictures = [], chosen } = report.finder ?? {};
  const faulty = pictures.filter((picture) => wrongIn(picture) > 0).sort((a, b) => wrongIn(b) - wrongIn(a));
  const ids = faulty.map(({ captureId }) => captureId);
  const { data: captures } = useQueryOf('finder.pictures', ids.length > 0 ? { projectId, ids } : null);
  const { finding } = evaluation;
  if (!finding) return null;

  const shown = faulty.flatMap((picture) => {
    const capture = captures?.find(({ id }) => id === picture.captureId);
    return capture ? { picture, capture } : [];
  });
  const finder = chosen === 'learned' ? t('The learned finder', '训练后的查找器') : t('The plain finder', '基础查找器');
  return (
    <Section
      title={t('Finding the pieces', '物料查找')}
      hint={t(
        `${finder}, against people’s outlines. Finished pictures that it had not learned from: ${count(pictures.length)}.`,
        `${finder}与人工轮廓的对比，基于未参与学习的 ${count(pictures.length)} 张已完成图片。`,
      )}
      sx={shown.length > PICTURES_SHOWN / 2 ? { '&&': { breakInside: 'auto' } } : undefined}
    >
      <Figures
        figures={[
          [t('Right', '正确'), count(finding.right)],
          ...MISTAKES.map(({ title, countIn }): [string, string] => [t(title), count(sum(pictures.map(countIn)))]),
          [t(FOUND_RIGHTLY), percent(foundShare(finding))],
          ['F1', percent(f1Of(finding))],
        ]}
      />
      {shown.length > 0 && <Legend />}
      <Box sx={{ display: 'grid', gridTemplateColumns: '1fr 1fr', gap: 1.5, overflowWrap: 'anywhere' }}>
        {shown.slice(0, PICTURES_SHOWN).map(({ picture, capture }) => (
          <Link
            key={capture.id}
            href={`#/label/${capture.id}`}
            underline="hover"
            color="textSecondary"
            variant="caption"
            sx={{ breakInside: 'avoid' }}
          >
            <MarkedPicture
              capture={capture}
              maxSide={PICTURE_SIDE}
              marks={MISTAKES.map(({ kind, style }) => [style, picture.mistakes[kind]])}
            />
            {[capture.name, ...MISTAKES.map(({ title, countIn }) => `${t(title)} ${count(countIn(picture))}`)].join(
              ' · ',
            )}
          </Link>
        ))}
      </Box>
    </Section>
  );
}
