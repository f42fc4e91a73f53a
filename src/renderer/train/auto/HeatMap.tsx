import { Box, Button, Stack, Typography } from '@mui/material';
import { ChevronLeft, ChevronRight, ScanEye } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Run } from '../../../main/models/runs.ts';
import type { HeatMap as Heat } from '../../../main/training/confidence/heatMap.ts';
import { useJob } from '../../api/jobs.ts';
import { useQueryOf } from '../../api/queries.ts';
import { Choice } from '../../components/Choice.tsx';
import { IconAction } from '../../components/IconAction.tsx';
import { JobProgress } from '../../components/JobProgress.tsx';
import { Section } from '../../components/Section.tsx';
import { count, significant } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';
import { ClassBars } from '../networks/ClassBars.tsx';

const FILL = { display: 'block', width: '100%' };

/** One pixel for each cell, from clear through magenta, which no leaf has, to yellow. The browser smooths it. */
function glowOf(heat: Heat['heat']): string {
  const canvas = Object.assign(document.createElement('canvas'), { width: heat[0].length, height: heat.length });
  const colours = heat.flat().flatMap((level) => [255, 230 * level ** 3, 200 * (1 - level), 200 * level]);
  canvas.getContext('2d')?.putImageData(new ImageData(Uint8ClampedArray.from(colours), canvas.width), 0, 0);
  return canvas.toDataURL();
}

function Shown({ map: { crop, heat, outputs, novelty }, basis }: { map: Heat; basis: Run['basis'] }): ReactNode {
  const t = useText();
  return (
    <>
      <Box sx={{ display: 'grid', gridTemplateColumns: '1fr 1fr', gap: 0.5 }}>
        <img src={crop} alt={t('The sample', '样本图片')} style={FILL} />
        <img
          src={crop}
          alt={t('The sample, lit where the answer comes from', '样本图片，高亮处为判断依据')}
          style={{ ...FILL, gridArea: '1 / 2' }}
        />
        <div style={{ gridArea: '1 / 2', background: `url(${glowOf(heat)}) 0 0 / 100% 100%` }} />
      </Box>
      {basis.target === null ? (
        <ClassBars classes={basis.classes} probabilities={outputs} />
      ) : (
        <Typography>{`${basis.target} ${significant(outputs[0])}`}</Typography>
      )}
      {novelty !== null && (
        <Typography variant="caption" color="textSecondary">
          {t(
            `Novelty ${novelty.toFixed(2)}; above 1 is unlike training.`,
            `陌生度 ${novelty.toFixed(2)}；高于 1 表示与训练样本不像。`,
          )}
        </Typography>
      )}
    </>
  );
}

/** Where in a sample a run's model finds its answer. It takes seconds, so it waits to be asked. */
export function HeatMap({ run: { id: runId, basis } }: { run: Run }): ReactNode {
  const t = useText();
  const samples = useQueryOf('runs.samples', { runId }, { live: false }).data ?? [];
  const [{ target, rank }, choose] = useState({ target: 0, rank: 0 });
  const positions = [...samples.keys()].filter((at) => basis.target !== null || samples[at].target === target);
  const { status, running, start } = useJob(
    'confidence.heatMap',
    (input) => input.runId === runId && input.position === positions[rank],
  );
  if (positions.length === 0) return null;

  const step = (by: number): void => choose({ target, rank: (rank + by + positions.length) % positions.length });
  const hint = t(
    'Each part of a sample is hidden in turn. The brighter it glows, the more the answer depended on it.',
    '依次遮挡样本的各个区域，越亮表示判断结果越依赖该处。',
  );
  return (
    <Section title={t('What the model looks at', '模型关注的区域')} hint={hint}>
      <Stack spacing={1.5}>
        <Stack direction="row" spacing={0.5} sx={{ alignItems: 'center' }}>
          {basis.target === null && (
            <Choice
              label={t('Labelled as', '标注类别')}
              value={target}
              options={basis.classes.map(({ name }, place) => [place, name])}
              onChange={(place) => choose({ target: place, rank: 0 })}
              sx={{ flex: 1, minWidth: 0 }}
            />
          )}
          <IconAction icon={ChevronLeft} label={t('Previous sample', '上一个样本')} onClick={() => step(-1)} />
          <Typography noWrap>{`${count(rank + 1)} / ${count(positions.length)}`}</Typography>
          <IconAction icon={ChevronRight} label={t('Next sample', '下一个样本')} onClick={() => step(1)} />
        </Stack>
        <JobProgress status={status} />
        {status?.state === 'done' ? (
          <Shown map={status.result} basis={basis} />
        ) : (
          <Button
            variant="outlined"
            startIcon={<ScanEye />}
            disabled={running}
            onClick={() => void start({ runId, position: positions[rank] })}
          >
            {t('Show the heat map', '显示热力图')}
          </Button>
        )}
      </Stack>
    </Section>
  );
}
