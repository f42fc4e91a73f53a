import { Box, Button, Slider, Stack, Typography, useMediaQuery, useTheme } from '@mui/material';
import { FastForward, Pause, Play, Wind } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useReducer, useRef, useState } from 'react';
import type { Specimen } from '../../../main/line/specimens.ts';
import type { RunSummary } from '../../../main/models/runs.ts';
import { percent } from '../../../shared/percent.ts';
import { text } from '../../../shared/text.ts';
import { useQueryOf } from '../../api/queries.ts';
import { EmptyState } from '../../components/EmptyState.tsx';
import { Figures } from '../../components/Figures.tsx';
import { Section } from '../../components/Section.tsx';
import { count } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';
import { onlyFinds } from '../../train/figures.ts';
import { Chute, type ChuteCounts, type ChuteSettings } from './chute.ts';
import { drawChute } from './drawChute.ts';

const SLOWED = 20;
const STEP_MS = 20;
const SKIP_MS = 60_000;
const RECOUNT_MS = 250;

const SLIDERS = [
  {
    key: 'piecesPerSecond',
    name: text('Feed, pieces a second', '给料量（个/秒）'),
    min: 50,
    max: 2000,
    step: 50,
    show: count,
  },
  {
    key: 'impurity',
    name: text('Impurity in the feed', '原料含杂率'),
    min: 0.01,
    max: 0.5,
    step: 0.01,
    show: (share: number) => percent(share, 0),
  },
  { key: 'valves', name: text('Valves', '喷阀数'), min: 16, max: 256, step: 16, show: count },
] as const;

function Result({ goodKept, goodBlown, impurityKept, impurityBlown }: ChuteCounts): ReactNode {
  const t = useText();
  const share = (part: number, rest: number): string => (part + rest > 0 ? percent(part / (part + rest)) : '–');
  return (
    <Figures
      figures={[
        [t('Purity of the product', '成品净度'), share(goodKept, impurityKept)],
        [t('Good pieces lost', '好料损耗率'), share(goodBlown, goodKept)],
        [t('Impurity removed', '选净率'), share(impurityBlown, impurityKept)],
        [t('Carry-over ratio', '带出比'), goodBlown > 0 ? `${(impurityBlown / goodBlown).toFixed(1)} : 1` : '–'],
        [t('Pieces sorted', '已分选数'), count(goodKept + goodBlown + impurityKept + impurityBlown)],
      ]}
    />
  );
}

function RunningLine({ specimens }: { specimens: Specimen[] }): ReactNode {
  const t = useText();
  const { palette } = useTheme();
  const canvas = useRef<HTMLCanvasElement>(null);
  const [settings, setSettings] = useState<ChuteSettings>({ piecesPerSecond: 400, impurity: 0.15, valves: 64 });
  const [playing, setPlaying] = useState(!useMediaQuery('(prefers-reduced-motion: reduce)'));
  const [, recount] = useReducer((times) => times + 1, 0);
  const chute = useMemo(() => {
    const made = new Chute(specimens, settings);
    made.advance(200);
    return made;
  }, [specimens, settings]);

  useEffect(() => {
    let last = performance.now();
    let frame = requestAnimationFrame(function show(now) {
      if (playing) chute.advance(Math.min(STEP_MS, Math.max(0, now - last) / SLOWED));
      last = now;
      if (canvas.current) drawChute(canvas.current, chute, palette, [t('Camera', '相机'), t('Valves', '喷阀')]);
      frame = requestAnimationFrame(show);
    });
    const timer = setInterval(recount, RECOUNT_MS);
    return () => {
      cancelAnimationFrame(frame);
      clearInterval(timer);
    };
  }, [chute, playing, palette, t]);

  function skip(): void {
    for (let skipped = 0; skipped < SKIP_MS; skipped += STEP_MS) chute.advance(STEP_MS);
  }

  return (
    <Stack direction="row" spacing={1.5} sx={{ flex: 1, minHeight: 0, p: 1.5 }}>
      <Box
        ref={canvas}
        component="canvas"
        role="img"
        aria-label={t('Pieces fall past a camera, and valves blow out the rejects', '物料下落经过相机，喷阀吹除剔除料')}
        sx={{
          flex: 1,
          minWidth: 0,
          height: '100%',
          bgcolor: 'background.paper',
          border: 1,
          borderColor: 'divider',
          borderRadius: 1,
        }}
      />
      <Stack spacing={1.5} sx={{ width: 320, flex: 'none', overflow: 'auto' }}>
        <Section
          title={t('Simulated result', '模拟结果')}
          hint={t(
            'Your labelled pieces, each judged by a model that was not trained on it. Loss includes neighbours caught by the air. Real air and real lines differ.',
            '物料取自已标注样本，均由未用它训练过的模型判定。损耗包含被气流带出的相邻物料。实际产线会有差异。',
          )}
        >
          <Result {...chute.counts} />
        </Section>
        <Section title={t(`Line, ${SLOWED} times slower`, `产线（放慢 ${SLOWED} 倍）`)}>
          {SLIDERS.map(({ key, name, show, ...range }) => (
            <Box key={key} sx={{ px: 0.5 }}>
              <Stack direction="row" sx={{ justifyContent: 'space-between' }}>
                <Typography color="textSecondary">{t(name)}</Typography>
                {show(settings[key])}
              </Stack>
              <Slider
                {...range}
                aria-label={t(name)}
                value={settings[key]}
                onChange={(_, value) => setSettings({ ...settings, [key]: value })}
              />
            </Box>
          ))}
          <Button startIcon={playing ? <Pause /> : <Play />} onClick={() => setPlaying(!playing)}>
            {playing ? t('Pause', '暂停') : t('Run', '运行')}
          </Button>
          <Button startIcon={<FastForward />} onClick={skip}>
            {t('Sort for a minute', '快进一分钟')}
          </Button>
        </Section>
      </Stack>
    </Stack>
  );
}

export function SimulatedLine({ run }: { run: RunSummary }): ReactNode {
  const t = useText();
  const { data: specimens } = useQueryOf('line.specimens', { runId: run.id });
  if (!specimens) return null;
  if (new Set(specimens.map(({ impurity }) => impurity)).size === 2) return <RunningLine specimens={specimens} />;
  const sorts = specimens.length > 0 && !onlyFinds(run);
  return (
    <EmptyState
      icon={Wind}
      title={t('Nothing to sort out', '没有可分选的内容')}
      hint={
        sorts
          ? t(
              'Under Sorters, tick some of the classes to eject and leave the others.',
              '请在“分选机”页勾选部分类别作为剔除类别。',
            )
          : t(
              'This model does not sort pieces by class. Use Try a frame instead.',
              '此模型不按类别分选物料。请改用“试分选”。',
            )
      }
    >
      <Button variant="contained" href={sorts ? '#/deploy' : '#/deploy/try'}>
        {sorts ? t('Choose what to eject', '选择剔除类别') : t('Try a frame', '试分选')}
      </Button>
    </EmptyState>
  );
}
