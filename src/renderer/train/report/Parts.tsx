import type { ReactNode } from 'react';
import type { Run } from '../../../main/models/runs.ts';
import { percent } from '../../../shared/percent.ts';
import { FigureTable } from '../../components/FigureTable.tsx';
import { Section } from '../../components/Section.tsx';
import { count } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';
import { UNSEEN } from '../terms.ts';

/** How the parts were measured on pieces that the network had not learned from. */
export function Parts({ run: { basis, evaluation } }: { run: Run }): ReactNode {
  const t = useText();
  if (!evaluation.parts) return null;
  const { scores, heldOut, pieces, unit } = evaluation.parts;
  const rows = (basis.partClasses ?? []).map(({ name }, kind) => {
    if (!scores[kind]) return [name, '0', ...Array(5).fill('–')];
    const { marked, r2, iou, errors } = scores[kind];
    const { share, count: number, length } = errors;
    return [
      name,
      count(marked),
      r2?.toFixed(3) ?? '–',
      percent(iou),
      percent(share.rms),
      number.rms.toFixed(2),
      percent(length.rms, 0),
    ];
  });
  return (
    <Section
      title={t('Parts', '局部区域')}
      hint={t(
        `${t(UNSEEN[unit])}: ${count(heldOut)} of the ${count(pieces)} marked pieces. An error is that of one piece (root mean square).`,
        `${t(UNSEEN[unit])}：已标注的 ${count(pieces)} 个物料中留出 ${count(heldOut)} 个。误差为单个物料的均方根误差。`,
      )}
    >
      <FigureTable
        head={[
          t('Part', '局部区域'),
          t('Marked', '人工标注数'),
          t('R² of the share', '面积占比 R²'),
          t('Overlap (IoU)', '重合度（IoU）'),
          t('Error in share', '占比误差'),
          t('Error in number', '个数误差'),
          t('Error in length', '长度误差'),
        ]}
        rows={rows}
      />
    </Section>
  );
}
