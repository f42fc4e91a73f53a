import type { MarkedPiece } from '../../../shared/inspection/result.ts';

/** Stands for foreign matter among the ids of classes. */
export const FOREIGN_ID = 0;

/** Its class as it counts. */
export const classOf = ({ overrule, unknown, classId }: MarkedPiece): number | null =>
  overrule?.classId ?? (unknown ? FOREIGN_ID : classId);

export const keyOf = ({ x, y }: MarkedPiece): string => `${x} ${y}`;
