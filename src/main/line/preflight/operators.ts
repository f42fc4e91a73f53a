import { RUNTIME_KEYS, SORTER_RUNTIMES, type SorterRuntime } from '../../../shared/line/runtimes.ts';
import type { BundleFiles } from '../../bundle/read.ts';
import { lackedBy } from '../../graph/runtimes.ts';
import { type Check, check } from './checks.ts';

/** Reads the models themselves, since an older manifest does not list its operators. */
export function checkOperators(
  { files }: Pick<BundleFiles, 'files'>,
  runtime: SorterRuntime | null,
): Check | undefined {
  const models = [...files].flatMap(([name, bytes]) => (name.endsWith('.onnx') ? [bytes] : []));
  const lacks = (one: SorterRuntime): string[] => [...new Set(models.flatMap((model) => lackedBy(one, model)))];
  const unable = (runtime ? [runtime] : RUNTIME_KEYS).filter((one) => lacks(one).length > 0);
  if (unable.length === 0) {
    if (!runtime) return undefined;
    const name = SORTER_RUNTIMES[runtime];
    return check('operators', 'pass', `${name} has every operator of the model.`, `${name} 支持此模型的全部算子。`);
  }
  const listed = unable.map((one) => `${SORTER_RUNTIMES[one]} (${lacks(one).join(', ')})`);
  return check(
    'operators',
    runtime ? 'fail' : 'warn',
    `This model does not run in ${listed.join(' or ')}. For such a sorter, train again with auto.`,
    `此模型无法在 ${listed.join('、')} 中运行。此类分选机请用“自动”方案重新训练。`,
  );
}
