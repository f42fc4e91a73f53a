import type { Standing } from '../../main/api/standing.ts';
import { runName } from '../../shared/modelRoles.ts';
import { type Text, text } from '../../shared/text.ts';
import { count } from '../i18n/format.ts';

export interface Step {
  title: Text;
  done: boolean;
  /** What there is, or else what the step is for. */
  note: Text;
  /** What to do, or once it is done, what to look at. */
  action: Text;
  path: string;
}

export interface Worker {
  atHost: boolean;
  isEngineer: boolean;
}

function picturesStep({ pictures, hasStation }: Standing, { atHost }: Worker): Step {
  const title = text('Pictures', '图片');
  if (pictures > 0) {
    const note = text(`${count(pictures)} in this project.`, `本项目共有 ${count(pictures)} 张。`);
    return { title, done: true, note, action: text('Look through them', '浏览图片'), path: '/library' };
  }
  const note = text('Of several lots, with the same background and light.', '多拍几个批次，背景和光照保持一致。');
  return atHost && hasStation
    ? { title, done: false, note, action: text('Take pictures', '拍摄图片'), path: '/capture' }
    : { title, done: false, note, action: text('Add pictures', '添加图片'), path: '/library' };
}

function labelsStep({ canLabel, labelled, unlabelledId }: Standing): Step {
  const first = canLabel ? text('Mark examples', '标注样例') : text('Name your classes', '添加类别');
  return {
    title: text('Labels', '标注'),
    done: labelled,
    note: labelled
      ? text('A model can learn from them. More make it better.', '已可用于训练，标得越多模型越准。')
      : text('Mark some examples of every class.', '每个类别都标注一些样例。'),
    action: labelled ? text('Mark some more', '继续标注') : first,
    path: unlabelledId ? `/label/${unlabelledId}` : '/label',
  };
}

function modelStep({ model }: Standing): Step {
  return {
    title: text('Model', '模型'),
    done: model !== null,
    note: model
      ? text(`The newest is ${runName(model).en}.`, `最新的是${runName(model).zh}。`)
      : text('It learns from your labels.', '模型从标注中学习。'),
    action: model ? text('See how good it is', '查看模型效果') : text('Make a model', '训练模型'),
    path: '/train',
  };
}

function releaseStep({ released }: Standing, { isEngineer }: Worker): Step {
  const asked = isEngineer
    ? text('Release the model', '发布模型')
    : text('Ask an engineer to release the model', '请工程师发布模型');
  return {
    title: text('Release', '发布'),
    done: released !== null,
    note: released
      ? text(`Lots are judged by ${runName(released).en}.`, `批次按${runName(released).zh} 判定。`)
      : text('It fixes which model judges your lots.', '确定用哪个模型检验批次。'),
    action: released ? text('See the method', '查看检验方法') : asked,
    path: '/inspect/method',
  };
}

function verdictStep({ judged, hasLimits }: Standing, { isEngineer }: Worker): Step {
  const step = {
    title: text('Verdict', '判定'),
    done: judged,
    note: text('A lot is accepted or rejected by your limits.', '按质量标准判定批次是否合格。'),
  };
  if (!judged && !hasLimits && isEngineer)
    return { ...step, action: text('Set the limits', '制定质量标准'), path: '/inspect/specifications' };
  return { ...step, action: text('Judge a lot', '检验批次'), path: '/inspect' };
}

function sorterStep({ pushed }: Standing, { isEngineer }: Worker): Step {
  const step = {
    title: text('Sorter', '分选机'),
    done: pushed,
    note: text('If you have one, the model can work on the line.', '如有分选机，可将模型用于产线。'),
  };
  if (pushed) return { ...step, action: text('See what it runs', '查看运行情况'), path: '/deploy' };
  return isEngineer
    ? { ...step, action: text('Send it the model', '下发模型'), path: '/deploy' }
    : { ...step, action: text('See what it would eject', '试分选'), path: '/deploy/try' };
}

/** The way from pictures to a sorter, and the step to take now. A verdict and a sorter each end it. */
export function stepsOf(standing: Standing, worker: Worker): { steps: Step[]; next?: Step } {
  const steps = [picturesStep, labelsStep, modelStep, releaseStep, verdictStep, sorterStep].map((stepOf) =>
    stepOf(standing, worker),
  );
  if (standing.judged || standing.pushed) return { steps };
  // A model may have come in a bundle, or have learned from lots' figures, so what lies behind is not asked for.
  return { steps, next: steps[steps.findLastIndex(({ done }) => done) + 1] };
}

/** In the order of the steps. */
const DEMO: Partial<Step>[] = [
  { note: text('Simulated trays of tea, with stalks among the leaves.', '模拟生成的茶样图片，茶叶中混有茶梗。') },
  {
    note: text('Six lots are labelled. One tray is left for you.', '已标注六个批次，留了一张给您试手。'),
    action: text('Mark it yourself', '动手标注'),
  },
  { note: text('It has learned to tell stalk from leaf.', '已学会区分茶叶和茶梗。') },
  {},
  {
    note: text('A delivery was judged, as this screen shows.', '已检验一批来料，结果就在当前页面。'),
    action: text('Read its report', '查看检验报告'),
    path: '/inspect/reports',
  },
  {
    note: text('A simulated one blows out the stalks.', '模拟分选机会把茶梗吹出。'),
    action: text('Watch it sort', '观看分选'),
    path: '/deploy/line',
  },
];

export const demoSteps = (steps: Step[]): Step[] => steps.map((step, at) => ({ ...step, ...DEMO[at] }));
