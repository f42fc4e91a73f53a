import type { ReactNode } from 'react';
import type { Run } from '../../../main/models/runs.ts';
import type { TradeOff } from '../../../main/training/confidence/tradeOff.ts';
import { percent } from '../../../shared/percent.ts';
import { useQueryOf } from '../../api/queries.ts';
import { FigureTable } from '../../components/FigureTable.tsx';
import { Section } from '../../components/Section.tsx';
import { count } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';
import { usePaper } from '../report/layout.ts';
import { ChoiceChart } from './ChoiceChart.tsx';
import { Ejection } from './Ejection.tsx';
import { HeatMap } from './HeatMap.tsx';

function Reliability({ reliability }: TradeOff): ReactNode {
  const t = useText();
  return (
    <Section
      title={t('What confidence means', '置信度是否可信')}
      hint={t(
        'Held-out pieces, grouped by how sure the model was. The nearer the two shares, the better.',
        '按置信度对留出的物料分组。两列比例越接近越好。',
      )}
    >
      <FigureTable
        head={[t('Mean confidence', '平均置信度'), t('Right', '实际正确率'), t('Pieces', '物料数')]}
        rows={reliability.map((band) => [percent(band.confidence, 0), percent(band.accuracy, 0), count(band.count)])}
      />
    </Section>
  );
}

/** A report's cards on how the model was chosen, when it ejects, and how far its confidence can be trusted. */
export function AutoFindings({ run }: { run: Run }): ReactNode {
  const tradeOff = useQueryOf('confidence.tradeOff', { runId: run.id }).data;
  const paper = usePaper();
  // A classifier's pixels come first. A later crop may serve only the novelty.
  const seesPixels = run.manifest.inputs.slice(0, 1).some(({ kind }) => kind === 'crop' || kind === 'patches');
  return (
    <>
      <ChoiceChart run={run} />
      {tradeOff && <Ejection run={run} tradeOff={tradeOff} />}
      {tradeOff && <Reliability {...tradeOff} />}
      {seesPixels && !paper && <HeatMap key={run.id} run={run} />}
    </>
  );
}
