import { text } from '../text.ts';

export const STANDING_NAMES = {
  running: text('Sorting', '分选中'),
  holding: text('Delivered, verified', '已送达并校验'),
  empty: text('No model', '无模型'),
  faulty: text('Fault', '故障'),
  unreachable: text('Unreachable', '无法连接'),
};

/** A shift of more than this many of the training pieces' standard deviations counts as drift. */
export const DRIFT_LIMIT = 1;
