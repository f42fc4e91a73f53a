import { type Text, text } from '../../../shared/text.ts';
import { sharesOf } from '../../../shared/vector.ts';
import type { Findings } from '../findings.ts';
import { scoreOn } from './audition.ts';
import type { Contender, Field } from './contender.ts';
import type { Outcome } from './contest.ts';
import { type Team, teamOf } from './teams.ts';

function titlesOf(contenders: readonly Contender[], en: string, zh = en): Text {
  return text(contenders.map(({ title }) => title.en).join(en), contenders.map(({ title }) => title.zh).join(zh));
}

const contendersOf = ({ members }: Team): Contender[] => members.map(({ contender }) => contender);
const titleOf = (team: Team): Text => titlesOf(contendersOf(team), ' + ');
const rounded = (milliseconds: number): number => Number(milliseconds.toPrecision(2));

function reasonsOf(outcome: Outcome, { samples, budget, milliseconds }: Field): Text[] {
  const { stage, entries, winner, tooSlow, settled, unheard } = outcome;
  const outscored = entries.some(
    (entry) => entry.milliseconds <= milliseconds && scoreOn(stage, entry.outputs) > winner.score,
  );
  const [title, missed] = [titleOf(winner), titlesOf(unheard, ', ', '、')];
  const [taken, limit] = [rounded(winner.milliseconds), rounded(milliseconds)];
  const slow = tooSlow && { ...titleOf(tooSlow), taken: rounded(tooSlow.milliseconds) };
  return [
    text(`Chosen: ${title.en}, at ${taken} ms a piece.`, `已选用：${title.zh}，每个物料 ${taken} 毫秒。`),
    outscored &&
      text(
        'Another scored higher, but the choice goes by the loss, which is steadier on few samples.',
        '另有方案得分更高，但择优依据的是损失值，它在样本较少时更稳定。',
      ),
    settled &&
      text('It made next to no mistakes, so nothing slower was tried.', '该方案几乎没有出错，因此未再尝试更慢的方案。'),
    winner.milliseconds > milliseconds
      ? text(
          `Nothing keeps to the ${limit} ms that the sorter allows a piece, so this is the quickest. Raise the sorter's budget, or feed fewer pieces to a frame.`,
          `没有方案能满足分选机每个物料 ${limit} 毫秒的限制，因此选用了最快的。请放宽时间预算，或减少每帧的物料数。`,
        )
      : slow &&
        text(
          `Without the sorter's limit of ${limit} ms a piece, the choice would be ${slow.en}, at ${slow.taken} ms.`,
          `若没有分选机每个物料 ${limit} 毫秒的限制，将选用${slow.zh}（${slow.taken} 毫秒）。`,
        ),
    unheard.length > 0 &&
      text(
        `The time did not allow trying ${missed.en}. Give more minutes.`,
        `时间不足，未能尝试${missed.zh}。可增加分钟数。`,
      ),
    budget.hurried &&
      text(
        'Work was cut short to keep to the time, so training again may give another model.',
        '为按时完成，部分训练被提前结束，重新训练的结果可能不同。',
      ),
    !settled &&
      samples.backbones.length === 0 &&
      text(
        'A pretrained backbone usually lowers the error further ("leaflab backbone fetch").',
        '使用预训练骨干网络通常可进一步降低错误率（“leaflab backbone fetch”）。',
      ),
  ].filter((reason) => !!reason);
}

/** A contest as a report shows it: each contender alone, and any blend that won or would have. */
export function accountOf(outcome: Outcome, field: Field): Findings {
  const { stage, entries, winner, tooSlow } = outcome;
  const nameOf = (team: Team): string =>
    contendersOf(team)
      .map(({ name }) => name)
      .join(' + ');
  const shown = [...entries.map((entry) => teamOf([entry], stage)), tooSlow ?? winner, winner];
  const weights = sharesOf(winner.blend.weights).map((share) => share.toFixed(2));
  return {
    chosen: { recipe: nameOf(winner), ...(weights.length > 1 && { weights: weights.join(' + ') }) },
    candidates: [...new Map(shown.map((team) => [nameOf(team), team]))].map(([name, team]) => ({
      title: titleOf(team),
      score: team.score,
      millisecondsPerSample: team.milliseconds,
      chosen: name === nameOf(winner),
    })),
    millisecondsAllowed: field.milliseconds < Infinity ? field.milliseconds : undefined,
    reasons: reasonsOf(outcome, field),
  };
}
