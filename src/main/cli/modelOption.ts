import { Option } from 'commander';
import { roleSchema } from '../../shared/modelRoles.ts';
import { t } from './terminal.ts';

/** @param usual Which is taken without the option. */
export function modelOption(usual: string): Option {
  const description = t(
    `which model, where training gave two (default: ${usual})`,
    `训练得到两个模型时选哪一个（默认：${usual}）`,
  );
  return new Option('--model <which>', description).choices(roleSchema.options);
}
