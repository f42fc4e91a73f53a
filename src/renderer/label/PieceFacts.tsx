import { Box } from '@mui/material';
import { Fragment, type ReactNode } from 'react';
import type { ObjectFacts } from '../../main/labeling/objectFacts.ts';
import type { Measure } from '../../shared/labeling.ts';
import type { Measurements } from '../../shared/measurements.ts';
import { useText } from '../i18n/language.ts';
import { formatMeasure, MEASURE_NAMES } from './measures.ts';
import { Verdict } from './Verdict.tsx';

const SHOWN: Measure[] = ['length', 'width', 'area', 'perimeter', 'circularity'];

interface Props {
  facts: ObjectFacts;
  measurements: Measurements;
  mmPerPixel: number | null;
}

export function PieceFacts({ facts, measurements, mmPerPixel }: Props): ReactNode {
  const t = useText();
  return (
    <>
      <Verdict facts={facts} />
      <Box
        component="dl"
        sx={{
          display: 'grid',
          gridTemplateColumns: 'auto auto',
          columnGap: 2,
          m: 0,
          mt: 0.5,
          fontSize: 12,
          '& dt': { color: 'text.secondary' },
          '& dd': { m: 0, textAlign: 'right' },
        }}
      >
        {SHOWN.map((measure) => (
          <Fragment key={measure}>
            <dt>{t(MEASURE_NAMES[measure])}</dt>
            <dd>{formatMeasure(measurements, measure, mmPerPixel)}</dd>
          </Fragment>
        ))}
      </Box>
    </>
  );
}
