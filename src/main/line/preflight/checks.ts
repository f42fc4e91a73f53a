// Whether a model suits a sorter, as far as its manifest tells.
import { LabError } from '../../../shared/errors.ts';
import { type Bins, binsFor, type SortedClass, STREAM, statedBins } from '../../../shared/line/bins.ts';
import { type Text, text } from '../../../shared/text.ts';
import type { Manifest } from '../../bundle/manifest.ts';

export interface Check {
  name:
    | 'parity'
    | 'data'
    | 'inputs'
    | 'opset'
    | 'operators'
    | 'bins'
    | 'scale'
    | 'lighting'
    | 'latency'
    | 'order'
    | 'comparison'
    | 'project'
    | 'novelty';
  /** `hold` stops a push unless the engineer insists; `fail` stops it regardless. */
  result: 'pass' | 'warn' | 'hold' | 'fail';
  detail: Text;
}

export function check(name: Check['name'], result: Check['result'], en: string, zh: string): Check {
  return { name, result, detail: text(en, zh) };
}

export function refusalOf(checks: (Check | undefined)[], force = false): LabError | undefined {
  const stops = checks.filter((made) => made?.result === 'fail' || (made?.result === 'hold' && !force)) as Check[];
  if (stops.length === 0) return undefined;
  return new LabError(stops.map(({ detail }) => detail.en).join(' '), stops.map(({ detail }) => detail.zh).join(''));
}

export function checkInputs({ inputs }: Manifest): Check | undefined {
  if (inputs.every(({ kind }) => kind !== 'bands')) return undefined;
  return check(
    'inputs',
    'fail',
    'This model reads hyperspectral cubes, and the runtime has colour frames only.',
    '此模型需要高光谱数据，而 LeafLab 分选程序只能提供彩色图片。',
  );
}

export function checkOpset({ opset }: Manifest, highest: number | null): Check | undefined {
  if (highest === null) return undefined;
  if (opset <= highest) return check('opset', 'pass', `Opset ${opset}.`, `算子集 ${opset}。`);
  return check(
    'opset',
    'fail',
    `The model needs opset ${opset}, and the sorter takes ${highest} at most. Update the sorter's ONNX runtime.`,
    `模型需要算子集 ${opset}，而分选机最高支持 ${highest}。请升级分选机的 ONNX 运行库。`,
  );
}

export function checkBins(classes: SortedClass[], stated: Bins): Check | undefined {
  if (classes.length === 0) return undefined;
  const homeless = statedBins(classes, stated).flatMap((bin, place) => (bin === undefined ? classes[place].name : []));
  if (stated.length > 0 && homeless.length > 0) {
    return check(
      'bins',
      'fail',
      `The sorter has no bin for ${homeless.join(', ')}. Give each class a bin in the sorter's settings; if the project no longer has that class, train again.`,
      `分选机没有为 ${homeless.join('、')} 指定料仓。请在分选机设置中为每个类别指定料仓；若项目中已无此类别，请重新训练。`,
    );
  }
  const bins = binsFor(classes, stated);
  const [rejects, kept] = [true, false].map((eject) => bins.filter((_, index) => classes[index].eject === eject));
  for (const reject of rejects) {
    const good = kept.find(({ bin }) => bin === reject.bin);
    if (!good) continue;
    return check(
      'bins',
      'fail',
      `${good.class} is kept and ${reject.class} is ejected, yet both go to bin ${good.bin}. Change the bins or the classes' eject flags.`,
      `${good.class} 应保留而 ${reject.class} 应剔除，却都进入 ${good.bin} 号料仓。请修改料仓或类别的剔除标记。`,
    );
  }
  // A model of one class only finds, so there is no class to mark.
  if (classes.length > 1 && bins.every(({ bin }) => bin === STREAM)) {
    return check(
      'bins',
      'warn',
      'No class is ejected, so the sorter will let every class pass. Mark a class to eject, or give the sorter bins.',
      '没有任何类别被剔除，分选机将放行所有类别。请标记要剔除的类别，或为分选机指定料仓。',
    );
  }
  if (rejects.some(({ bin }) => bin === STREAM)) {
    return check(
      'bins',
      'warn',
      'The bins are reversed: the good pieces are blown out and rejects stay in the stream.',
      '料仓为反选设置：喷出的是好料，剔除料留在料流中。',
    );
  }
  const map = bins.map((entry) => `${entry.class} → ${entry.bin}`);
  return check('bins', 'pass', `Bins: ${map.join(', ')}.`, `料仓：${map.join('，')}。`);
}

/** How far two scales may differ: a tolerance of calibration, or as far as resampling keeps the detail. */
const SCALE_RATIO = { plain: 1.02, resampling: 2 };

export function checkScale(
  { mmPerPixel: model }: Manifest,
  sorter: { mmPerPixel?: number | null; resamples: boolean },
): Check | undefined {
  const { mmPerPixel, resamples } = sorter;
  if (!model && !mmPerPixel) return undefined;
  if (!model || !mmPerPixel) {
    return check(
      'scale',
      'warn',
      `The ${model ? "sorter's" : "model's"} scale is unknown, so the sorter's camera must show pieces as large as the training pictures do.`,
      `${model ? '分选机' : '模型'}的比例尺未知，因此分选机画面中的物料须与训练图片中一样大。`,
    );
  }
  const [ours, theirs] = [model, mmPerPixel].map((scale) => Number(scale.toPrecision(3)));
  if (Math.max(model / mmPerPixel, mmPerPixel / model) <= SCALE_RATIO[resamples ? 'resampling' : 'plain']) {
    return check(
      'scale',
      'pass',
      `${ours} mm a pixel, and the sorter has ${theirs}.`,
      `模型 ${ours} 毫米/像素，分选机 ${theirs}。`,
    );
  }
  return check(
    'scale',
    'fail',
    `The model was trained at ${ours} mm a pixel, and the sorter sees ${theirs}. Train on pictures at the sorter's scale.`,
    `模型按 ${ours} 毫米/像素训练，而分选机为 ${theirs}。请用与分选机比例尺相同的图片训练。`,
  );
}

/** A model of corrected pictures must not be shown a camera's own. */
export function checkCorrections(
  { lighting }: Manifest,
  made?: { flatField: boolean; colour: boolean },
): Check | undefined {
  if ((made?.flatField || !lighting.flatField) && (made?.colour || !lighting.colour)) return undefined;
  return check(
    'lighting',
    'fail',
    "The model was trained on calibrated pictures. Calibrate the sorter's camera in the same way, and start it with --calibration.",
    '此模型用标定后的图片训练。请以相同方式标定分选机的相机，并加 --calibration 启动。',
  );
}

/** In levels of 255, in any channel. */
const BACKDROP_TOLERANCE = 40;

/** The backdrop is the one thing that both cameras are known to see, so it stands for the light. */
export function checkLighting({ lighting }: Manifest, backdrop: number[] | null | undefined): Check | undefined {
  const { background } = lighting;
  if (!background || !backdrop) return undefined;
  if (background.every((level, channel) => Math.abs(level - backdrop[channel]) <= BACKDROP_TOLERANCE)) {
    return check('lighting', 'pass', 'The backdrop matches the training pictures.', '背景与训练图片一致。');
  }
  return check(
    'lighting',
    'hold',
    `The sorter's backdrop is RGB ${backdrop.join(' ')}, and the training pictures' is ${background.join(' ')}. Match the light and exposure, or train on the sorter's pictures.`,
    `分选机的背景为 RGB ${backdrop.join(' ')}，而训练图片为 ${background.join(' ')}。请调整光源和曝光，或改用分选机的图片训练。`,
  );
}

/** A maker's program may know the classes by their place alone. */
export function checkOrder(classes: SortedClass[], running: SortedClass[], result: 'warn' | 'hold'): Check | undefined {
  if (running.every(({ name }, index) => classes[index]?.name === name)) return undefined;
  const [before, after] = [running, classes].map((list) => list.map(({ name }) => name).join(', '));
  return check(
    'order',
    result,
    `The class order changes from ${before} to ${after}. Make sure that the sorter reads it from the manifest.`,
    `类别顺序由 ${before} 变为 ${after}。请确认分选机是从清单中读取类别顺序的。`,
  );
}

/** The folder of this project's name holds a model that is not known to be its own. */
export function checkProject(owner: { name: string } | undefined, sameClasses: boolean): Check {
  if (owner) {
    return check(
      'project',
      'hold',
      `Under this name the sorter has another project's model ("${owner.name}"), which this push would replace.`,
      `分选机上此名称下是另一个项目（“${owner.name}”）的模型，本次下发会将其替换。`,
    );
  }
  return check(
    'project',
    sameClasses ? 'warn' : 'hold',
    `The sorter's model is from another workspace's project of this name${sameClasses ? '' : ', and has other classes'}.`,
    `分选机上的模型来自另一工作区的同名项目${sameClasses ? '' : '，且类别不同'}。`,
  );
}

/** For a model without the output `novelty`, in a project that ejects by it. */
export function checkNovelty(ejectedNow: boolean): Check {
  return check(
    'novelty',
    ejectedNow ? 'hold' : 'warn',
    'The project ejects what is unlike anything in training, and this model cannot tell such pieces. They would pass.',
    '本项目设置了剔除未知异物，但此模型无法识别异物，异物将被放行。',
  );
}
