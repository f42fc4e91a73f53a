import { FormControlLabel, Radio } from '@mui/material';
import type { ReactNode } from 'react';
import type { Run } from '../../../main/models/runs.ts';
import { type ModelRole, modelFor, ROLE_NAMES, roleSchema } from '../../../shared/modelRoles.ts';
import { text } from '../../../shared/text.ts';
import { FigureTable } from '../../components/FigureTable.tsx';
import { Section } from '../../components/Section.tsx';
import { significant } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';
import { figuresOf, heldOutIn, intervalIn } from '../figures.ts';
import { usePaper } from './layout.ts';

const USES = {
  lab: text('Inspect and Export', '检验、导出'),
  line: text('Sorters, unless they have time for the other', '分选机（时间充裕的改用实验室模型）'),
};

interface Props {
  run: Run;
  shown: ModelRole;
  onShow(role: ModelRole): void;
}

/** A run's two models, a line each. The rest of the report is of the one that is chosen here. */
export function Models({ run, shown, onShow }: Props): ReactNode {
  const t = useText();
  const paper = usePaper();
  const [lead] = figuresOf(run.basis);
  const rows = roleSchema.options.map((role) => {
    const { evaluation, report } = modelFor(run, role);
    const name = t(ROLE_NAMES[role]);
    const radio = <Radio size="small" name="model" checked={role === shown} onChange={() => onShow(role)} />;
    return [
      paper ? name : <FormControlLabel key={role} control={radio} label={name} sx={{ my: -1 }} />,
      heldOutIn(evaluation, lead),
      intervalIn(evaluation, lead),
      significant(report.millisecondsPerSample),
      t(USES[role]),
    ];
  });
  const name = ROLE_NAMES[shown];
  return (
    <Section
      title={t('Two models', '两个模型')}
      hint={t(`The rest of this report is of the ${name.en.toLowerCase()}.`, `以下内容均针对${name.zh}。`)}
    >
      <FigureTable
        head={[
          '',
          t(lead.title),
          t('95% interval', '95% 置信区间'),
          t('ms a piece', '每个耗时（毫秒）'),
          t('Used by', '用途'),
        ]}
        rows={rows}
        words={[4]}
      />
    </Section>
  );
}
