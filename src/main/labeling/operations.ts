import { assistOperations } from './assist/operations.ts';
import { classOperations } from './classes.ts';
import { fieldOperations } from './fields.ts';
import { finderOperations } from './finder.ts';
import { historyOperations } from './history/operations.ts';
import { labelOperations } from './labels.ts';
import { leafNumberOperations } from './leafNumbers.ts';
import { outlinerOperations } from './outliner/operations.ts';
import { partOperations } from './parts/operations.ts';
import { pictureOperations } from './pictures.ts';
import { reviewOperations } from './review/operations.ts';
import { segmentationOperations } from './segmentation.ts';
import { shapeOperations } from './shapes.ts';
import { wallOperations } from './wall/operations.ts';

export const labelingOperations = {
  ...pictureOperations,
  ...labelOperations,
  ...shapeOperations,
  ...partOperations,
  ...outlinerOperations,
  ...segmentationOperations,
  ...finderOperations,
  ...leafNumberOperations,
  ...classOperations,
  ...fieldOperations,
  ...wallOperations,
  ...assistOperations,
  ...reviewOperations,
  ...historyOperations,
};
