import { Box, Typography } from '@mui/material';
import type { ReactNode } from 'react';
import type { ChartFit } from '../../main/devices/calibration/fitChart.ts';
import { useText } from '../i18n/language.ts';

const css = (colour: number[]): string => `rgb(${colour.map(Math.round).join(' ')})`;

/** Each patch as sampled, as corrected and as it should be, over its ΔE. */
export function ChartPatches({ fit }: { fit: ChartFit }): ReactNode {
  const t = useText();
  const [mean, worst] = [fit.meanDeltaE.toFixed(2), fit.worstDeltaE.toFixed(2)];
  return (
    <div>
      <Typography sx={{ fontWeight: 600 }}>
        {t(`Mean ΔE ${mean}, worst ${worst}`, `平均 ΔE ${mean}，最大 ${worst}`)}
      </Typography>
      <Box
        sx={{
          display: 'grid',
          gridTemplateColumns: 'repeat(6, 1fr)',
          columnGap: 0.5,
          mt: 0.5,
          textAlign: 'center',
          fontSize: 11,
        }}
      >
        {fit.patches.map(({ sampled, corrected, reference, deltaE }) => (
          <div key={css(reference)}>
            <div
              style={{
                height: 22,
                borderRadius: 3,
                background: `linear-gradient(90deg, ${css(sampled)} 33%, ${css(corrected)} 0 67%, ${css(reference)} 0)`,
              }}
            />
            {deltaE.toFixed(1)}
          </div>
        ))}
      </Box>
      <Typography variant="caption" color="textSecondary">
        {t('Each patch: sampled, corrected, reference.', '每个色块依次为：采样、校正后、标准值。')}
      </Typography>
    </div>
  );
}
