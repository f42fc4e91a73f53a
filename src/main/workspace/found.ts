import { LabError } from '../../shared/errors.ts';
import type { Text } from '../../shared/text.ts';

/** The row, or an error for a window that still shows something since removed. */
export function found<Row>(row: Row | undefined, noun: Text): Row {
  if (row !== undefined) return row;
  throw new LabError(`That ${noun.en} is no longer in the workspace.`, `工作区中已没有该${noun.zh}。`);
}
