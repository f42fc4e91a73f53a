import { type Text, text } from '../../../shared/text.ts';
import type { Dataset } from '../dataset.ts';
import type { Grouping } from '../grouping.ts';
import { classesInDrawOrder, labelsOf } from '../samples/draw.ts';
import type { Circumstances, Condition } from './circumstances.ts';
import { type Predictability, predictability } from './predictability.ts';

/** Enough to tell 70% from 50% over a few dozen lots, and few enough to cost a moment. */
const MOST_AUDITED = 200;
const LEAST_OF_A_CLASS = 10;

const CONDITIONS: Record<Condition, Text> = {
  camera: text('camera', '相机'),
  exposure: text('exposure', '曝光时间'),
  gain: text('gain', '增益'),
  lamps: text('lamp levels', '光源亮度'),
  whiteBalance: text('white balance', '白平衡'),
  calibration: text('calibration', '标定'),
  scale: text('scale', '比例尺'),
};

export function auditedSamples(dataset: Dataset): number[] {
  const classes = classesInDrawOrder(dataset);
  const each = Math.max(LEAST_OF_A_CLASS, Math.floor(MOST_AUDITED / classes.length));
  return classes.flatMap((members) => members.slice(0, each));
}

function evidence({ score, chance }: Predictability): Text {
  const [found, guessed] = [score, chance].map((share) => `${Math.round(100 * share)}%`);
  return text(
    `${found} of held-out samples come out right, where guessing gives ${guessed}`,
    `留出样本上正确率 ${found}，随机猜测为 ${guessed}`,
  );
}

function ofBackground(found: Text, what: Text, { subject }: Dataset): Text {
  const meaning =
    subject === 'whole'
      ? text(
          'Unless the sample itself fills the corners, the model may be judging the surroundings.',
          '除非样品本身铺满四角，否则模型可能在依据环境而非样品作判断。',
        )
      : text(
          'The model never sees the background, but light that differs there also falls on the pieces, so the figure may be too high.',
          '模型虽看不到背景，但背景上的光照差异同样作用于物料，评估结果可能偏高。',
        );
  return text(
    `The background alone predicts ${what.en}: judged by the colour of the pictures' corners, ${found.en}. ${meaning.en} Photograph all classes in turn, on the same background and in the same light.`,
    `仅凭背景即可预测${what.zh}：只看图片四角的颜色，${found.zh}。${meaning.zh}请在相同的背景和光照下交替拍摄各类别。`,
  );
}

function ofDay(found: Text, what: Text): Text {
  return text(
    `The capture date alone predicts ${what.en}: ${found.en}. The model may have learned what changed from day to day, such as the lamps or the moisture. Photograph every class on each day.`,
    `仅凭采集日期即可预测${what.zh}：${found.zh}。模型学到的可能是光源、含水率等逐日变化的因素。请在每个采集日拍摄所有类别。`,
  );
}

function ofResolution(found: Text, what: Text): Text {
  return text(
    `The pictures' resolution alone predicts ${what.en}: ${found.en}. The model may have learned their size or sharpness. Photograph all classes with one camera, at one resolution and distance.`,
    `仅凭图片的分辨率即可预测${what.zh}：${found.zh}。模型学到的可能是图片的大小或清晰度。请用同一台相机，以相同的分辨率和距离拍摄所有类别。`,
  );
}

function ofConditions(found: Text, what: Text, names: Text[]): Text {
  return text(
    `Lighting or calibration differs between classes: ${names.map(({ en }) => en).join(', ')}. That alone predicts ${what.en}: ${found.en}. Photograph all classes with the same fixed settings.`,
    `各类别的光照或标定不一致：${names.map(({ zh }) => zh).join('、')}。仅凭这一点即可预测${what.zh}，${found.zh}。请用相同的固定设置拍摄所有类别。`,
  );
}

/** Warns of whatever tells the class without a look at the sample. A numeric target is checked by its quarters. */
export function shortcutsIn(
  dataset: Dataset,
  { groups }: Grouping,
  drawn: number[],
  circumstances: Circumstances[],
): Text[] {
  const { target } = dataset;
  const labels = labelsOf(dataset);
  const test = (name: keyof Circumstances): Predictability | undefined =>
    predictability(
      drawn.flatMap((sample, place) => {
        const covariate = circumstances[place][name];
        return covariate === undefined ? [] : { covariate, label: labels[sample], group: groups[sample] };
      }),
    );
  const what = target === null ? text('the class', '类别') : text(`how high "${target}" is`, `“${target}”的高低`);
  const [background, day, resolution] = [test('background'), test('day'), test('resolution')];
  const conditions = Object.entries(CONDITIONS)
    .flatMap(([name, title]) => {
      const predictable = test(name as Condition);
      return predictable ? { ...predictable, title } : [];
    })
    .sort((a, b) => b.score - a.score);
  const differing = conditions.map(({ title }) => title);
  return [
    background && ofBackground(evidence(background), what, dataset),
    day && ofDay(evidence(day), what),
    resolution && ofResolution(evidence(resolution), what),
    conditions[0] && ofConditions(evidence(conditions[0]), what, differing),
  ].filter((warning) => warning !== undefined);
}
