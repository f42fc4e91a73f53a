import stringWidth from 'string-width';
import { fixed, pValue } from '../../shared/panel/figures.ts';
import type { Scheme } from '../../shared/panel/scheme.ts';
import type { Membership } from '../panel/grades/members.ts';
import type { PanelReport } from '../panel/statistics/report.ts';
import { t } from './terminal.ts';

/** Names on the left, figures on the right. A Chinese character is two columns wide. */
function aligned(header: string[], rows: (string | number | null)[][]): string[] {
  const lines = [header, ...rows].map((cells) => cells.map((cell) => String(cell ?? '–')));
  const widths = header.map((_, column) => Math.max(...lines.map((cells) => stringWidth(cells[column]))));
  const padded = (cell: string, column: number): string => {
    const space = ' '.repeat(widths[column] - stringWidth(cell));
    return column === 0 ? cell + space : space + cell;
  };
  return lines.map((cells) => cells.map(padded).join('  '));
}

export function reportLines({ attributes, total, samples, tasters, notes }: PanelReport): string[] {
  const ranking = aligned(
    [t('Sample', '样品'), t('Rank', '名次'), t('Total', '总分'), t('Grade', '等级')],
    samples
      .toSorted((a, b) => (a.rank ?? samples.length) - (b.rank ?? samples.length))
      .map((sample) => [sample.name, sample.rank, fixed(sample.total), sample.grade]),
  );
  const analysis = aligned(
    [t('Attribute', '因子'), t('Sample F', '样品 F'), 'p', t('Interaction F', '交互 F'), 'p', 'MSE', 'ICC', 'W'],
    attributes.map((a) => [
      ...[a.name, fixed(a.productF, 3), pValue(a.productP), fixed(a.interactionF, 3), pValue(a.interactionP)],
      ...[fixed(a.mse, 4), fixed(a.concordance?.icc), fixed(a.concordance?.kendallW)],
    ]),
  );
  const sentences = tasters.map(({ name, sentence }) => `${t(`Taster ${name}: `, `审评员 ${name}：`)}${t(sentence)}`);
  const parts = [total ? ranking : [], analysis, sentences, notes.map((note) => t(note))];
  return parts.filter((part) => part.length > 0).flatMap((part, place) => (place > 0 ? ['', ...part] : part));
}

export function memberLines({ members, notes }: Membership): string[] {
  const table = aligned(
    [t('Member', '成员'), t('Lots', '批次数'), t('Same grade', '等级相同'), 'kappa', 'r', t('Bias', '偏差')],
    members.map((m) => [
      t(m.name),
      m.samples,
      ...[m.sameGrade, m.weightedKappa, m.r, m.bias].map((value) => fixed(value)),
    ]),
  );
  const none = t('No model of this project has judged these lots.', '该项目还没有模型判定过这些批次。');
  return [...table, ...notes.map((note) => t(note)), ...(members.some(({ isModel }) => isModel) ? [] : [none])];
}

export function schemeLines({ name, factors, bands, tieBreak }: Scheme): string[] {
  const table = aligned(
    [name, t('Scale', '分值'), t('Step', '最小单位'), t('Weight', '权重'), t('Tie-break', '同分顺序')],
    factors.map((f, place) => [f.name, `${f.min}–${f.max}`, f.step, f.weight, tieBreak.indexOf(place) + 1 || null]),
  );
  return [...table, ...bands.map((band) => `${band.name} ≥ ${band.from}`)];
}
