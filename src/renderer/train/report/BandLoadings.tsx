import type { ReactNode } from 'react';
import type { Findings } from '../../../main/recipes/findings.ts';
import { percent } from '../../../shared/percent.ts';
import { Section } from '../../components/Section.tsx';
import { useText } from '../../i18n/language.ts';
import { axisName } from '../../i18n/terms.ts';
import { Lines } from '../charts/Lines.tsx';

/** The loadings of PCA over a cube's bands, and the key wavelengths at their peaks and troughs. */
export function BandLoadings({ bands }: { bands: NonNullable<Findings['bands']> }): ReactNode {
  const t = useText();
  const { wavelengths, numbered, explained, loadings, key } = bands;
  const list = key.map((wavelength) => Number(wavelength.toFixed(1))).join(', ') + (numbered ? '' : ' nm');
  return (
    <Section
      title={t('Key wavelengths', '特征波长')}
      hint={t(
        `Chosen from the training cubes and fixed in the model: ${list}.`,
        `由训练样本选出并固定在模型中：${list}。`,
      )}
    >
      <Lines
        x={{ label: t(axisName(numbered)), values: wavelengths, write: (value) => value.toFixed(0) }}
        y={{ label: t('Loading', '载荷') }}
        series={loadings.map((data, at) => ({ label: `PC${at + 1} ${percent(explained[at])}`, data }))}
        marks={key}
      />
    </Section>
  );
}
