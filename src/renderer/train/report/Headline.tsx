import { Box, Stack, Typography } from '@mui/material';
import type { ReactNode } from 'react';
import type { Evaluation, SplitUnit } from '../../../main/models/report.ts';
import type { Run } from '../../../main/models/runs.ts';
import { type FindingCounts, foundShare } from '../../../shared/finding.ts';
import { attributeTitle } from '../../../shared/panel/lotAttributes.ts';
import { percent } from '../../../shared/percent.ts';
import { type Text, text } from '../../../shared/text.ts';
import { FigureTable } from '../../components/FigureTable.tsx';
import { Section } from '../../components/Section.tsx';
import { count, significant } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';
import { figureIn, figuresOf, heldOutIn, intervalIn, written } from '../figures.ts';
import { UNSEEN } from '../terms.ts';

/** From this score on, the reader is given no advice. */
const LITTLE_LOST = 0.98;

const GROUPS = {
  lot: ['lot', 'lots', '个批次'],
  capture: ['picture', 'pictures', '张图片'],
  object: ['object', 'objects', '个物料'],
};

/** What was kept whole, such as "1 lot and 16 pictures". */
function groupsOf({ unit, groups, byLot }: Evaluation): Text {
  const counts: [SplitUnit, number][] = byLot
    ? [
        ['lot', byLot.lots],
        ['capture', byLot.pictures],
      ]
    : [[unit, groups]];
  const parts = counts.flatMap(([kind, amount]) => {
    const [one, many, zh] = GROUPS[kind];
    return amount === 0 ? [] : text(`${count(amount)} ${amount === 1 ? one : many}`, `${count(amount)} ${zh}`);
  });
  return text(parts.map(({ en }) => en).join(' and '), parts.map(({ zh }) => zh).join('、'));
}

export function Lead({ value, title }: { value: string; title: string }): ReactNode {
  return (
    <>
      <Typography color="primary" sx={{ fontSize: 40, fontWeight: 600, lineHeight: 1.1 }}>
        {value}
      </Typography>
      <Typography sx={{ fontWeight: 600 }}>{title}</Typography>
    </>
  );
}

/** Where the end-to-end figure is lost, and so what to work on. */
function Losses({ finding, named }: { finding: FindingCounts; named: number }): ReactNode {
  const t = useText();
  const [found, checked] = [foundShare(finding), count(finding.right + finding.missed)];
  const advice =
    found < named
      ? t(
          'Finding loses more: mend and finish more pictures on Label, or spread the material out.',
          '损失主要在查找：请在“标注”中多修正并完成几张图片，或将物料摊开。',
        )
      : t('Naming loses more: label more pieces, from more lots.', '损失主要在分类：请标注更多批次的物料。');
  return (
    <Typography sx={{ mb: 1.5 }}>
      {t(
        `A sorter must find a piece and then name its class. ${percent(found)} are found rightly (checked on ${checked} pieces), and ${percent(named)} of those are named rightly. `,
        `分选机须先找到物料，再判对类别。查找正确率为 ${percent(found)}（依据 ${checked} 个物料），找到的物料中 ${percent(named)} 判对。`,
      )}
      {found * named < LITTLE_LOST && <b>{advice}</b>}
    </Typography>
  );
}

/** The held-out figure leads. The paper's protocol and the training score stand beside it. */
export function Headline({ run: { basis, evaluation, report } }: { run: Run }): ReactNode {
  const t = useText();
  const { scores, unit, scored, folds, finding, withinOne } = evaluation;
  const groups = groupsOf(evaluation);
  const { paper, training, millisecondsPerSample } = report;
  const figures = figuresOf(basis);
  const [lead] = figures;
  const interval = intervalIn(evaluation, lead);
  const gap = (figureIn(training, lead) ?? 0) - (figureIn(scores, lead) ?? 0);
  const time = significant(millisecondsPerSample);
  const isEndToEnd = finding !== undefined && basis.target === null;
  const learned =
    basis.target === null ? basis.fields?.find(({ id }) => id === basis.field)?.name : t(attributeTitle(basis.target));
  const notes = [
    folds > 1
      ? t(
          `${count(scored)} samples of ${groups.en}, held out in ${folds} turns`,
          `${groups.zh}，共 ${count(scored)} 个样本，分 ${folds} 次轮流留出`,
        )
      : t(`${count(scored)} samples, held out once`, `一次留出 ${count(scored)} 个样本`),
    basis.target === null && t('Guessing scores ', '随机猜测为 ') + percent(1 / basis.classes.length),
    t('Gap between training and test: ', '训练与测试之差：') +
      (basis.target === null
        ? t(`${(100 * gap).toFixed(1)} points`, `${(100 * gap).toFixed(1)} 个百分点`)
        : lead.write(gap)),
    !finding &&
      basis.subject === 'many' &&
      t(
        'Missed and merged pieces are not counted: that takes two finished pictures',
        '未计入漏检和粘连：需至少两张已完成的图片',
      ),
    t(`${time} ms a sample, on one core`, `单核每个样本 ${time} 毫秒`),
  ];

  return (
    <Section title={[t(UNSEEN[unit]), learned ?? []].flat().join(' · ')}>
      {isEndToEnd && <Losses finding={finding} named={figureIn(scores, lead) ?? 0} />}
      <Box sx={{ display: 'flex', flexWrap: 'wrap', gap: 2 }}>
        <Stack sx={{ flex: '1 220px' }}>
          <Lead
            value={heldOutIn(evaluation, lead)}
            title={t(lead.title) + (isEndToEnd ? t(', end to end', '（全流程）') : '')}
          />
          <Typography sx={{ mb: 1 }}>
            {interval
              ? t(`95% interval: ${interval}`, `95% 置信区间：${interval}`)
              : t('No interval: only one lot or picture was held out.', '只留出了一个批次或一张图片，无法估计区间。')}
          </Typography>
          {withinOne !== undefined && scores.kind === 'classes' && (
            <Typography sx={{ mb: 1 }}>
              {t('Exact grade ', '等级完全一致 ') + percent(scores.accuracy * foundShare(finding))}
              {t(', within one grade ', '，相差一级以内 ') + percent(withinOne * foundShare(finding))}
            </Typography>
          )}
          {notes.map(
            (note) =>
              note && (
                <Typography key={note} variant="caption" color="textSecondary">
                  {note}
                </Typography>
              ),
          )}
        </Stack>
        <Box sx={{ flex: '2.2 420px' }}>
          <FigureTable
            head={[
              '',
              t(UNSEEN[unit]),
              t('95% interval', '95% 置信区间'),
              paper && `${t(paper.title)}*`,
              t('On training samples', '训练集'),
            ]}
            rows={figures.map((figure) => [
              t(figure.title),
              <b key="held">{heldOutIn(evaluation, figure)}</b>,
              intervalIn(evaluation, figure),
              paper && written(paper.scores, figure),
              written(training, figure),
            ])}
          />
          {isEndToEnd && (
            <Typography variant="caption" color="textSecondary" component="p" sx={{ px: 1 }}>
              {t(
                'The two accuracies count missed, merged and invented pieces as wrong. Every other figure is of the pieces that were found.',
                '平衡准确率和准确率将漏检、粘连和误检均计为错误。其余指标只针对已找到的物料。',
              )}
            </Typography>
          )}
          {paper && (
            <Typography variant="caption" color="textSecondary" component="p" sx={{ px: 1 }}>
              {t(
                "* The paper's protocol. One lot can stand on both sides of it, so it usually scores higher than the line will.",
                '* 论文的评估方式。同一批次可同时出现在训练集和测试集中，结果通常高于产线实际水平。',
              )}
            </Typography>
          )}
        </Box>
      </Box>
    </Section>
  );
}
