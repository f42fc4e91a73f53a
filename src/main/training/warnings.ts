import { type Text, text } from '../../shared/text.ts';
import type { Evaluation } from '../models/report.ts';
import type { Dataset } from './dataset.ts';
import type { Grouping } from './grouping.ts';

const UNITS = { lot: text('lot', '批次'), capture: text('picture', '图片'), object: text('object', '物料') };
const ENOUGH_GROUPS = 5;

function meaningOf({ samples }: Dataset, { unit, count, byLot }: Grouping): Text | false {
  const lots = new Set(samples.flatMap(({ lot }) => lot ?? [])).size;
  const lotless = samples.filter(({ lot }) => lot === null).length;
  if (unit === 'object') {
    return text(
      'There are too few pictures to hold any out, so pieces of one picture were both trained on and tested. The figure says little about new pictures and nothing about new lots. Add pictures of each class, from several lots.',
      '图片太少，无法整张留出，同一图片中的物料既用于训练又用于测试。该结果难以代表新图片，更不能代表新批次。请为每个类别补充来自多个批次的图片。',
    );
  }
  if (byLot && lotless > 0) {
    return text(
      `${lotless} of ${samples.length} samples have no lot and were held out picture by picture. So the figure holds only for new pictures of this same material; a new lot will probably score lower. Give them their lots in the Library.`,
      `${samples.length} 个样本中有 ${lotless} 个未指定批次，只能按图片留出。该结果只代表同一批物料的新图片，换新批次后很可能下降。请在图库中补填批次。`,
    );
  }
  if (unit === 'capture') {
    const cause = lots
      ? text(
          `There are too few lots (${lots}) to test each class on a lot of its own`,
          `批次太少（${lots} 个），无法用独立批次测试各类别`,
        )
      : text('No picture has a lot', '所有图片均未指定批次');
    return text(
      `${cause.en}, so pictures were held out instead. The figure holds for new pictures of this same material; a new lot will probably score lower. Capture each class from two lots or more.`,
      `${cause.zh}，因此改为按图片留出。该结果只代表同一批物料的新图片，换新批次后很可能下降。请为每个类别采集至少两个批次。`,
    );
  }
  return (
    count < ENOUGH_GROUPS &&
    text(
      `The figure rests on only ${count} separate lots, so the next lot may score quite differently. ${ENOUGH_GROUPS} or more give a steadier one.`,
      `该结果仅基于 ${count} 个独立批次，下一批次的表现可能相差较大。批次达到 ${ENOUGH_GROUPS} 个以上时更可靠。`,
    )
  );
}

/** Names the fields that have labels and yet no model, or no figure. */
export function fieldWarnings({ fields = [], unlearned = [] }: Dataset, evaluation: Evaluation): Text[] {
  const unscored = fields.filter((_, place) => !evaluation.fields?.[place]);
  return [
    ...unlearned.map((name) =>
      text(
        `"${name}" was not learned: that takes at least 4 labels, with 2 different values.`,
        `“${name}”未参与训练：至少需要 4 个标注，且有 2 个不同的取值。`,
      ),
    ),
    ...unscored.map(({ name }) =>
      text(
        `"${name}" has no score, because its labels lie in too few lots or pictures to hold any out. Label it in more.`,
        `“${name}”的标注集中在过少的批次或图片中，无法留出评估。请在更多批次中标注。`,
      ),
    ),
  ];
}

/** What a reader must know to take a run's figures for what they are. */
export function warningsOf(dataset: Dataset, grouping: Grouping): Text[] {
  const { samples, classes, simulated, unusable, target } = dataset;
  const unit = grouping.byLot?.pictures ? text('lot or picture', '批次或图片') : UNITS[grouping.unit];
  const confined = grouping.confined.map((place) => classes[place].name);
  const unscaled = samples.filter(({ mmPerPixel }) => mmPerPixel === null).length;
  return [
    simulated &&
      text(
        'The pictures are simulated, so the figures say nothing about real material.',
        '图片为模拟生成，结果不代表真实物料。',
      ),
    meaningOf(dataset, grouping),
    confined.length > 0 &&
      text(
        `Only one ${unit.en} holds ${confined.join(', ')}. Held out, it cannot be recognised, and counts as wrong. Add another ${unit.en} of each.`,
        `${confined.join('、')} 只出现在一个${unit.zh}中，留出后无法识别，均计为错误。请再补充其他${unit.zh}。`,
      ),
    unscaled > 0 &&
      unscaled < samples.length &&
      text(
        `${unscaled} of ${samples.length} samples have no scale, so all sizes are in pixels and the model suits only this camera and distance.`,
        `${samples.length} 个样本中有 ${unscaled} 个没有比例尺，尺寸均按像素计，模型只适用于相同的相机和物距。`,
      ),
    unusable > 0 &&
      text(
        `${unusable} pieces were left out because their "${target}" is not a number.`,
        `${unusable} 个物料的“${target}”不是数值，未参与训练。`,
      ),
  ].filter((warning) => warning !== false);
}
