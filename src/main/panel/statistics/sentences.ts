import { fixed, isSignificant } from '../../../shared/panel/figures.ts';
import { type Text, text } from '../../../shared/text.ts';
import type { Performance } from './performance.ts';

const CLOSE_AGREEMENT = 0.7;
const FAIR_AGREEMENT = 0.4;
/** Times the panel's standard deviation between replicates. */
const UNSTEADY = 1.3;
/** Differences that would be shown as 0.00. */
const UNSEEN = 0.005;

function discrimination({ tested, discriminated }: Performance): Text {
  if (tested === 0) {
    return text(
      'Without replicates, discrimination and repeatability cannot be judged.',
      '没有重复，无法评价区分能力和重复性。',
    );
  }
  return text(
    `Tells the samples apart on ${discriminated} of the ${tested} attributes on which the panel does.`,
    `在小组能区分的 ${tested} 个因子中，能区分 ${discriminated} 个。`,
  );
}

function agreement({ agreement: r }: Performance): Text {
  if (r === null)
    return text('The scores are too few or too alike to judge agreement.', '评分过少或无差异，无法评价一致性。');
  const [en, zh] =
    r >= CLOSE_AGREEMENT
      ? ['Agrees closely', '高度一致']
      : r >= FAIR_AGREEMENT
        ? ['Agrees in part', '部分一致']
        : ['Does not agree', '不一致'];
  return text(`${en} with the others (r = ${fixed(r)}).`, `与其他审评员${zh}（r = ${fixed(r)}）。`);
}

function repeatability({ repeatability: own }: Performance, panel: number): Text | undefined {
  if (own === null) return undefined;
  const [en, zh] =
    own > UNSTEADY * panel
      ? ['less steadily than', '差于']
      : UNSTEADY * own < panel
        ? ['more steadily than', '优于']
        : ['about as steadily as', '接近'];
  return text(
    `Repeats ${en} the panel (SD ${fixed(own)} against ${fixed(panel)}).`,
    `重复性${zh}小组水平（标准差 ${fixed(own)}，小组 ${fixed(panel)}）。`,
  );
}

function bias({ bias: offset, biasP }: Performance): Text | undefined {
  if (offset === null) return undefined;
  const size = Math.abs(offset);
  if (!isSignificant(biasP) || size < UNSEEN) return text('Shows no clear bias.', '无明显偏高或偏低。');
  const [en, zh] = offset > 0 ? ['higher', '偏高'] : ['lower', '偏低'];
  return text(`Scores ${fixed(size)} ${en} than the others.`, `评分比其他审评员${zh} ${fixed(size)} 分。`);
}

/** @param panelRepeatability The panel's standard deviation between replicates, on the same attributes. */
export function verdictOn(taster: Performance, judgedAttributes: number, panelRepeatability: number): Text {
  if (judgedAttributes === 0) {
    return text(
      'The panel tells the samples apart on no attribute, so no taster is judged.',
      '小组在各因子上均未能区分样品，因此不评价审评员。',
    );
  }
  const parts = [discrimination(taster), agreement(taster), repeatability(taster, panelRepeatability), bias(taster)];
  const said = parts.filter((part) => part !== undefined);
  return text(said.map(({ en }) => en).join(' '), said.map(({ zh }) => zh).join(''));
}
