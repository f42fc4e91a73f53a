import { type Text, text } from '../text.ts';

export const STANDING_NAMES = {
  running: text('Sorting', '分选中'),
  holding: text('Delivered, verified', '已送达并校验'),
  empty: text('No model', '无模型'),
  faulty: text('Fault', '故障'),
  unreachable: text('Unreachable', '无法连接'),
};

/** A shift of more than this many of the training pieces' standard deviations counts as drift. */
export const DRIFT_LIMIT = 1;

export const SECRET_IN_FILE = text(
  'No key store could be used, so the password or token lies unencrypted in a file of your account.',
  '本机没有可用的密钥库，密码或令牌以未加密形式保存在您账户下的文件中。',
);

export const leftOnSorter = (pieces: number): Text =>
  text(
    `Left on the sorter, because they belong to another project: ${pieces}. Pull them from that project.`,
    `有 ${pieces} 个物料属于其他项目，仍留在分选机上。请在该项目中取回。`,
  );
