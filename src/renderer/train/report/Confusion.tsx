import { alpha, Box, ButtonBase, useTheme } from '@mui/material';
import { type ReactNode, useState } from 'react';
import type { Run } from '../../../main/models/runs.ts';
import { sum } from '../../../shared/vector.ts';
import { Section } from '../../components/Section.tsx';
import { count } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';
import { CellDialog } from './CellDialog.tsx';
import { usePaper, WIDE } from './layout.ts';
import { anchorOf, type ConfusionCell, useCellName, worstCells } from './samples.ts';

/** A matrix of more classes needs the page's width. */
const NARROW_CLASSES = 6;
/** Text stays legible on the deepest shade. */
const DEEPEST = 0.42;

const MATRIX = {
  '--row': '36px',
  width: '100%',
  tableLayout: 'fixed',
  borderSpacing: '2px',
  '& th': { fontWeight: 400, fontSize: 12, color: 'text.secondary', overflowWrap: 'anywhere', lineHeight: 1.2 },
  '& th[scope=row]': { textAlign: 'right', pr: 0.5 },
  '& thead td': { width: '22%' },
  '& tbody td': { p: 0, height: 'var(--row)', textAlign: 'center', borderRadius: '4px' },
  '& a': { color: 'inherit' },
  '& button': { width: '100%', height: 'var(--row)', font: 'inherit', borderRadius: 'inherit' },
  '& button:hover': { bgcolor: 'action.selected' },
};

/** Column names stand on end. */
const CROWDED = {
  ...MATRIX,
  '--row': '24px',
  '& thead th': { verticalAlign: 'bottom' },
  '& thead span': { display: 'inline-block', writingMode: 'vertical-rl', maxHeight: 140, textAlign: 'end' },
};

/** On screen a cell opens its pictures. In the file, the commonest mistakes link to theirs. */
export function Confusion({ run, title }: { run: Run; title: string }): ReactNode {
  const t = useText();
  const { palette } = useTheme();
  const paper = usePaper();
  const nameOf = useCellName(run.basis);
  const [open, setOpen] = useState<ConfusionCell>();
  const { scores } = run.evaluation;
  if (scores.kind !== 'classes') return null;

  const { classes } = run.basis;
  const { confusion } = scores;
  const crowded = classes.length > NARROW_CLASSES;
  const pictured = worstCells(confusion).map(anchorOf);

  function cellOf(cell: ConfusionCell): ReactNode {
    const row = confusion[cell.truth];
    const [amount, anchor] = [count(row[cell.call]), anchorOf(cell)];
    const share = row[cell.call] / (sum(row) || 1);
    const hue = cell.truth === cell.call ? palette.primary.main : palette.error.main;
    const link = pictured.includes(anchor) ? <a href={`#${anchor}`}>{amount}</a> : amount;
    return (
      <td key={anchor} style={{ background: alpha(hue, DEEPEST * Math.sqrt(share)) }}>
        {paper || share === 0 ? (
          link
        ) : (
          <ButtonBase aria-label={`${nameOf(cell)}: ${amount}`} onClick={() => setOpen(cell)}>
            {amount}
          </ButtonBase>
        )}
      </td>
    );
  }

  return (
    <Section
      title={title}
      hint={
        t('Rows are labels, columns are the model’s calls.', '每行是标注的类别，每列是模型的判定。') +
        (paper ? '' : t(' Press a number to see its pictures.', '单击数字可查看图片。'))
      }
      sx={crowded ? WIDE : undefined}
    >
      <Box component="table" sx={crowded ? CROWDED : MATRIX}>
        <thead>
          <tr>
            <td />
            {classes.map(({ id, name }) => (
              <th key={id} scope="col">
                <span>{name}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {classes.map(({ id, name }, truth) => (
            <tr key={id}>
              <th scope="row">{name}</th>
              {classes.map((_, call) => cellOf({ truth, call }))}
            </tr>
          ))}
        </tbody>
      </Box>
      {open && <CellDialog run={run} cell={open} onClose={() => setOpen(undefined)} />}
    </Section>
  );
}
