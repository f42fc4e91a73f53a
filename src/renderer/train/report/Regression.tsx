import { useXScale, useYScale } from '@mui/x-charts/hooks';
import type { ReactNode } from 'react';
import { evenlySpaced } from '../../../shared/chunks.ts';
import { paletteColour } from '../../../shared/palette.ts';
import { Section } from '../../components/Section.tsx';
import { useText } from '../../i18n/language.ts';
import { Points } from '../charts/Points.tsx';
import type { ScoredSample } from './samples.ts';

const MOST_POINTS = 2000;

export function Regression({ target, samples }: { target: string; samples: ScoredSample[] }): ReactNode {
  const t = useText();
  const data = evenlySpaced(samples, MOST_POINTS).map((sample) => ({ x: sample.target, y: sample.outputs[0] }));
  return (
    <Section
      title={t('Predicted against true', '预测值与实测值')}
      hint={t('A perfect model lies on the dashed line.', '预测完全准确时，各点落在虚线上。')}
    >
      <Points
        x={{ label: target }}
        y={{ label: t('Predicted', '预测值') }}
        series={[{ label: target, colour: paletteColour(0), data }]}
      >
        <Diagonal />
      </Points>
    </Section>
  );
}

function Diagonal(): ReactNode {
  const [x, y] = [useXScale<'linear'>(), useYScale<'linear'>()];
  const [from, to] = [Math.max(x.domain()[0], y.domain()[0]), Math.min(x.domain()[1], y.domain()[1])];
  return (
    from < to && <path d={`M${x(from)} ${y(from)}L${x(to)} ${y(to)}`} stroke="currentColor" strokeDasharray="4 3" />
  );
}
