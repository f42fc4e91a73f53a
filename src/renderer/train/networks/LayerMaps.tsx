import { Box, Stack, Typography } from '@mui/material';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { useQueryOf } from '../../api/queries.ts';
import { Choice } from '../../components/Choice.tsx';
import { IconAction } from '../../components/IconAction.tsx';
import { Section } from '../../components/Section.tsx';
import { count } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';
import { ClassBars } from './ClassBars.tsx';
import { MapRow } from './MapRow.tsx';

interface Props {
  runId: number;
  /** The run's own, in its order. */
  classes: readonly { name: string; colour: string }[];
}

/** What each layer of a run's network makes of a sample that the user picks. Nothing, for any other kind of model. */
export function LayerMaps({ runId, classes }: Props): ReactNode {
  const t = useText();
  const [{ target, rank }, choose] = useState({ target: 0, rank: 0 });
  const samples = useQueryOf('runs.samples', { runId }, { live: false }).data;
  const positions = useMemo(
    () => samples?.flatMap((sample, position) => (sample.target === target ? [position] : [])) ?? [],
    [samples, target],
  );
  const input = rank < positions.length ? { runId, position: positions[rank] } : null;
  const maps = useQueryOf('networks.maps', input, { live: false, keepPrevious: true }).data;
  if (!maps) return null;

  const step = (by: number): void => choose({ target, rank: (rank + by + positions.length) % positions.length });
  const chooser = (
    <Stack direction="row" spacing={0.5} sx={{ alignItems: 'center' }}>
      <Choice
        label={t('Labelled as', '标注类别')}
        value={target}
        options={classes.map(({ name }, place) => [place, name])}
        onChange={(place) => choose({ target: place, rank: 0 })}
        sx={{ width: 200 }}
      />
      <IconAction icon={ChevronLeft} label={t('Previous sample', '上一个样本')} onClick={() => step(-1)} />
      <Typography role="status" align="center" sx={{ minWidth: 64, fontVariantNumeric: 'tabular-nums' }}>
        {count(rank + 1)} / {count(positions.length)}
      </Typography>
      <IconAction icon={ChevronRight} label={t('Next sample', '下一个样本')} onClick={() => step(1)} />
    </Stack>
  );
  return (
    <Section
      title={t('Inside the network', '网络各层特征图')}
      hint={t(
        'What each layer makes of a training sample. Brighter is a stronger response.',
        '各层对一个训练样本的响应，越亮表示响应越强。',
      )}
      actions={chooser}
    >
      <Stack direction="row" spacing={3}>
        <Stack spacing={1.5} sx={{ flex: 'none', width: 190 }}>
          <Box
            component="img"
            src={maps.crop}
            alt={t('The sample as the network sees it', '送入网络的样本图片')}
            sx={{ width: 190, borderRadius: 1 }}
          />
          <ClassBars classes={classes} probabilities={maps.probabilities} />
        </Stack>
        <Stack spacing={1} sx={{ flex: 1, minWidth: 0 }}>
          {maps.layers.map((layer) => (
            <MapRow key={layer.name} {...layer} />
          ))}
        </Stack>
      </Stack>
    </Section>
  );
}
