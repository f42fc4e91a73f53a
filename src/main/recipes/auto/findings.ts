import { type Text, text } from '../../../shared/text.ts';
import { sharesOf } from '../../../shared/vector.ts';
import type { Findings } from '../findings.ts';
import type { AutoContext } from './candidate.ts';
import type { Ensemble } from './ensembles.ts';
import type { Comparison, Entry } from './selection.ts';

function titlesOf(titled: readonly { title: Text }[], en: string, zh = en): Text {
  return text(titled.map(({ title }) => title.en).join(en), titled.map(({ title }) => title.zh).join(zh));
}

const nameOf = ({ members }: Ensemble<Entry>): string => members.map(({ name }) => name).join(' + ');
const rounded = (milliseconds: number): number => Number(milliseconds.toPrecision(2));

function reasonsOf(
  { settled, untried }: Comparison,
  chosen: Ensemble<Entry>,
  forLine: boolean,
  { samples, budget, allowance }: AutoContext,
): Text[] {
  const [title, missed] = [titlesOf(chosen.members, ' + '), titlesOf(untried, ', ', '、')];
  const [taken, limit] = [rounded(chosen.milliseconds), rounded(allowance.milliseconds)];
  return [
    text(`Chosen: ${title.en}, at ${taken} ms a piece.`, `已选用：${title.zh}，每个物料 ${taken} 毫秒。`),
    settled &&
      text('It made next to no mistakes, so nothing slower was tried.', '该方案几乎没有出错，因此未再尝试更慢的方案。'),
    forLine &&
      chosen.milliseconds > allowance.milliseconds &&
      text(
        `Nothing keeps to the ${limit} ms that the line allows a piece, so this is the quickest. Raise the sorter's budget, or feed fewer pieces to a frame.`,
        `没有方案能满足产线每个物料 ${limit} 毫秒的限制，因此选用了最快的。请放宽耗时上限，或减少每帧的物料数。`,
      ),
    untried.length > 0 &&
      text(
        `The time did not allow trying ${missed.en}. Give more minutes.`,
        `时间不足，未能尝试：${missed.zh}。可增加分钟数。`,
      ),
    budget.hurried &&
      text(
        'Work was cut short to keep to the time, so training again may give another model.',
        '为按时完成，部分训练被提前结束，重新训练的结果可能不同。',
      ),
    !settled &&
      !samples.backbones.some(({ architecture }) => architecture === 'mobilenet') &&
      text(
        'Pretrained backbones usually lower the error further ("leaflab backbone fetch").',
        '使用预训练网络通常可进一步降低错误率（“leaflab backbone fetch”）。',
      ),
  ].filter((reason) => !!reason);
}

/** For the report of the `chosen` model: each candidate alone, and the blends that were `kept`, the line's last. */
export function findingsOf(
  comparison: Comparison,
  kept: Ensemble<Entry>[],
  chosen: Ensemble<Entry>,
  context: AutoContext,
): Findings {
  const shown = [...comparison.entries.map((entry) => comparison.heldOut.ensembleOf([entry])), ...kept];
  const weights = sharesOf(chosen.blend.weights).map((share) => share.toFixed(2));
  return {
    chosen: { recipe: nameOf(chosen), ...(weights.length > 1 && { weights: weights.join(' + ') }) },
    candidates: [...new Map(shown.map((ensemble) => [nameOf(ensemble), ensemble]))].map(([name, ensemble]) => ({
      title: titlesOf(ensemble.members, ' + '),
      score: ensemble.score,
      millisecondsPerSample: ensemble.milliseconds,
      chosen: name === nameOf(chosen),
    })),
    millisecondsAllowed: context.allowance.milliseconds,
    reasons: reasonsOf(comparison, chosen, chosen === kept.at(-1), context),
  };
}
