import { Box } from '@mui/material';
import type { ReactNode } from 'react';
import type { Run } from '../../../main/models/runs.ts';
import { describeLimit } from '../../../shared/runLimit.ts';
import { useQueryOf } from '../../api/queries.ts';
import { type Fact, Facts } from '../../components/Facts.tsx';
import { Section } from '../../components/Section.tsx';
import { count, dateTime, significant } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';
import { useTerm } from '../terms.ts';

/** Where a model came from, and what its search settled on. */
export function Provenance({ run: { plan, basis, manifest, report, createdAt, operatorId } }: { run: Run }): ReactNode {
  const t = useText();
  const term = useTerm();
  const operator = useQueryOf('operators.list', {}).data?.find(({ id }) => id === operatorId);
  const recipe = useQueryOf('recipes.list', {}).data?.find(({ name }) => name === plan.name);
  const { samples, captures, lots } = manifest.data;
  const chosen = Object.entries(report.findings.chosen ?? {}).map(([name, value]): Fact => [term(name), term(value)]);
  return (
    <Section title={t('About this model', '模型信息')}>
      <Box sx={{ display: 'grid', gridTemplateColumns: '1fr 1fr', gap: 3, alignItems: 'start' }}>
        <Facts
          facts={[
            [t('Trained', '训练时间'), dateTime(createdAt)],
            [t('By', '操作员'), operator?.name],
            [t('Seconds to train', '训练用时（秒）'), report.seconds > 0 && significant(report.seconds)],
            [t('Limited to', '限定范围'), plan.limit && t(describeLimit(plan.limit))],
            [t('Samples', '样本数'), count(samples)],
            [t('Pictures', '图片数'), count(captures)],
            [t('Lots', '批次数'), count(lots.length)],
            [t('mm a pixel', '毫米/像素'), manifest.mmPerPixel && significant(manifest.mmPerPixel)],
            ['SHA-256', manifest.sha256],
          ]}
        />
        <Facts
          facts={[
            [t('Recipe', '训练方案'), recipe ? t(recipe.title) : plan.name],
            [term('features'), report.findings.features?.length],
            ...chosen,
            [term('seed'), !basis.isBundleAlone && plan.seed],
          ]}
        />
      </Box>
    </Section>
  );
}
