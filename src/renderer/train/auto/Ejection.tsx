import { Button, FormControlLabel, Slider, Stack, Switch, Typography } from '@mui/material';
import { type ReactNode, useState } from 'react';
import type { Run } from '../../../main/models/runs.ts';
import type { Operating, TradeOff } from '../../../main/training/confidence/tradeOff.ts';
import type { Project } from '../../../main/workspace/projects.ts';
import { ROLE_NAMES } from '../../../shared/modelRoles.ts';
import { percent } from '../../../shared/percent.ts';
import { useCommand, useQueryOf } from '../../api/queries.ts';
import { useProject } from '../../components/project.ts';
import { Section } from '../../components/Section.tsx';
import { count } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';
import { usePaper } from '../report/layout.ts';
import { TradeOffChart } from './TradeOffChart.tsx';

interface Props {
  projectId: number;
  ejection: Project['ejection'];
}

function nearest([byClass, ...points]: Operating[], threshold: number | null): Operating {
  if (threshold === null) return byClass;
  const gap = (point: Operating): number => Math.abs((point.threshold as number) - threshold);
  return points.reduce((best, point) => (gap(point) < gap(best) ? point : best));
}

/** What the threshold does with this model, which is named if its run has two. */
function Effect({ run: { id, role }, threshold }: { run: Run; threshold: number | null }): ReactNode {
  const t = useText();
  const points = useQueryOf('confidence.tradeOff', { runId: id }).data?.points;
  if (!points?.length) return null;
  const { removed, lost } = nearest(points, threshold);
  return (
    <Typography role="status" sx={{ fontWeight: 700 }}>
      {role && t(`${ROLE_NAMES[role].en}: `, `${ROLE_NAMES[role].zh}：`)}
      {t(
        `Removes ${percent(removed)} of impurity, loses ${percent(lost)} of good product`,
        `选净率 ${percent(removed)}，好料损耗率 ${percent(lost)}`,
      )}
    </Typography>
  );
}

function Threshold({ projectId, ejection, run, tradeOff }: Props & { run: Run; tradeOff: TradeOff }): ReactNode {
  const t = useText();
  const paper = usePaper();
  const { mutate } = useCommand('projects.setEjection');
  // The slider leads and the stored value follows, so that keys can repeat faster than the engine answers.
  const [moved, move] = useState<number | null>();
  const threshold = moved === undefined ? ejection.threshold : moved;
  const { removed, lost } = nearest(tradeOff.points, threshold);
  const [impure, good] = [count(tradeOff.impure), count(tradeOff.good)];
  const rule =
    threshold === null
      ? t('Ejects when the likeliest class is an eject class', '最可能的类别为剔除类时剔除')
      : t(`Ejects from a probability of ${percent(threshold, 0)}`, `剔除类概率达到 ${percent(threshold, 0)} 时剔除`);
  const save = (value: number | null): void => {
    move(value);
    mutate({ projectId, threshold: value });
  };
  return (
    <>
      {/* The threshold is for sorters, and they get the line's model. */}
      {run.forLine && <Effect run={run.forLine} threshold={threshold} />}
      <Effect run={run} threshold={threshold} />
      <Typography variant="caption" color="textSecondary">
        {t(`Of ${impure} and ${good} held-out pieces.`, `依据留出的 ${impure} 个应剔除物料和 ${good} 个好料。`)}
      </Typography>
      <TradeOffChart points={tradeOff.points} current={{ removed, lost }} />
      <Stack direction="row" sx={{ alignItems: 'center', justifyContent: 'space-between', minHeight: 32 }}>
        <Typography>{rule}</Typography>
        {!paper && threshold !== null && <Button onClick={() => save(null)}>{t('Reset', '恢复默认')}</Button>}
      </Stack>
      {!paper && (
        <Slider
          aria-label={t('Ejection threshold', '剔除阈值')}
          getAriaValueText={() => rule}
          min={0.01}
          max={0.99}
          step={0.01}
          shiftStep={0.1}
          size="small"
          value={threshold ?? 0.5}
          onChange={(_, value) => move(value)}
          onChangeCommitted={(_, value) => save(value)}
        />
      )}
    </>
  );
}

function Unlike({ projectId, ejection, label }: Props & { label: string }): ReactNode {
  const { mutate } = useCommand('projects.setEjection');
  const on = ejection.novelty !== null;
  if (usePaper()) return on && <Typography>{label}</Typography>;
  const toggle = <Switch size="small" checked={on} onChange={() => mutate({ projectId, novelty: on ? null : 1 })} />;
  return <FormControlLabel control={toggle} label={label} sx={{ m: 0, gap: 0.5 }} />;
}

/** All that a model which only finds can eject. */
export function ForeignMatter(): ReactNode {
  const t = useText();
  const { id: projectId, ejection } = useProject();
  const hint =
    ejection.novelty === null
      ? t('As it is set, a sorter counts the pieces and ejects none.', '按当前设置，分选机只计数，不剔除。')
      : t('It holds from the next export or push.', '下次导出或下发时生效。');
  const label = t(
    'Eject what is unlike anything in training (some ordinary pieces go too)',
    '剔除与训练样本都不像的异物（会带出少量正常物料）',
  );
  return (
    <Section title={t('Foreign matter', '未知异物')} hint={hint}>
      <Unlike projectId={projectId} ejection={ejection} label={label} />
    </Section>
  );
}

/** When the sorter ejects. What is set here goes into the bundle at the next export or push. */
export function Ejection({ run, tradeOff }: { run: Run; tradeOff: TradeOff }): ReactNode {
  const t = useText();
  const { id: projectId, ejection } = useProject();
  const props = { projectId, ejection };
  const also = t(
    'Also eject what is unlike anything in training (some ordinary pieces go too, beyond the figures above)',
    '同时剔除与训练样本都不像的异物（会带出少量正常物料，未计入上述数据）',
  );
  const hint =
    tradeOff.points.length > 0
      ? t(
          'It holds for every model of this project, from the next export or push.',
          '该设置适用于本项目的所有模型，下次导出或下发时生效。',
        )
      : t(
          'To set a threshold, tick some of the classes to eject on Deploy, and keep others.',
          '请先在“部署”页勾选要剔除的类别（不能全选），才能设置阈值。',
        );
  return (
    <Section title={t('Ejection threshold', '剔除阈值')} hint={hint}>
      {tradeOff.points.length > 0 && <Threshold key={run.id} {...props} run={run} tradeOff={tradeOff} />}
      {run.manifest.outputs.some(({ name }) => name === 'novelty') && <Unlike {...props} label={also} />}
    </Section>
  );
}
