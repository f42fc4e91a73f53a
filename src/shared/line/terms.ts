import { text } from '../text.ts';

export const STANDING_NAMES = {
  running: text('Sorting', '分选中'),
  holding: text('Delivered, verified', '已送达并校验'),
  empty: text('No model', '无模型'),
  faulty: text('Fault', '故障'),
  unreachable: text('Unreachable', '无法连接'),
};
