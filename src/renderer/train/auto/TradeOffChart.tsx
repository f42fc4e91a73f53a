import { ChartsReferenceLine } from '@mui/x-charts/ChartsReferenceLine';
import type { ReactNode } from 'react';
import type { Operating } from '../../../main/training/confidence/tradeOff.ts';
import { paletteColour } from '../../../shared/palette.ts';
import { percent } from '../../../shared/percent.ts';
import { useText } from '../../i18n/language.ts';
import { Points } from '../charts/Points.tsx';

const CROSSHAIR = { strokeDasharray: '4 3', opacity: 0.6 };

/** Every threshold as a point, with a crosshair on the one in force. */
export function TradeOffChart({
  points,
  current,
}: {
  points: Operating[];
  current: Omit<Operating, 'threshold'>;
}): ReactNode {
  const t = useText();
  const data = points.map(({ lost, removed }) => ({ x: lost, y: removed }));
  const write = (share: number): string => percent(share, Number(Math.round(1000 * share) % 10 !== 0));
  return (
    <Points
      x={{ label: t('Good product lost', '好料损耗率'), write }}
      y={{ label: t('Impurity removed', '选净率'), write }}
      series={[{ label: t('Threshold', '阈值'), colour: paletteColour(0), data }]}
    >
      <ChartsReferenceLine x={current.lost} lineStyle={CROSSHAIR} />
      <ChartsReferenceLine y={current.removed} lineStyle={CROSSHAIR} />
    </Points>
  );
}
