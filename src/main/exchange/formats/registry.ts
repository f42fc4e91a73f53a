import { type Text, text } from '../../../shared/text.ts';
import type { Format } from './format.ts';

export interface FormatEntry {
  title: Text;
  /** What an export in this format holds. */
  keeps: Text;
  /** Its files are read as another format's. */
  exportOnly?: boolean;
  /** Late, since every command lists the formats, and few need their parsers. */
  load(): Promise<Format>;
}

const EVERYTHING = text(
  'Keeps outlines, holes, parts and unlabelled pieces.',
  '保留轮廓、孔、多部分物料及未标注物料。',
);
const BOXES = text('Keeps only the box around each labelled object.', '仅保留已标注物料的外接矩形。');

/** Every annotation format. Tools leave poorer exports beside their own files, so the earliest that is present is read. */
export const FORMATS = {
  labelme: {
    title: text('labelme, X-AnyLabeling', 'labelme、X-AnyLabeling'),
    keeps: EVERYTHING,
    load: async () => (await import('./labelme.ts')).labelme,
  },
  cvat: {
    title: text('CVAT for images', 'CVAT（图片）'),
    keeps: EVERYTHING,
    load: async () => (await import('./cvat.ts')).cvat,
  },
  coco: {
    title: text('COCO', 'COCO'),
    keeps: text('Keeps the outlines, holes and parts of labelled pieces.', '保留已标注物料的轮廓、孔和局部区域。'),
    load: async () => (await import('./coco.ts')).coco,
  },
  voc: {
    title: text('Pascal VOC', 'Pascal VOC'),
    keeps: BOXES,
    load: async () => (await import('./voc.ts')).voc,
  },
  yolo: {
    title: text('YOLO', 'YOLO'),
    keeps: text(
      'One polygon for each labelled object, with a split by lot.',
      '每个已标注物料一个多边形，并按批次划分验证集。',
    ),
    load: async () => (await import('./yolo.ts')).yolo,
  },
  'yolo-boxes': {
    title: text('YOLO, boxes only', 'YOLO（仅矩形框）'),
    keeps: BOXES,
    exportOnly: true,
    load: async () => (await import('./yolo.ts')).yoloBoxes,
  },
  folders: {
    title: text('Pictures or class folders', '图片或类别文件夹'),
    keeps: text(
      'A folder for each class, without outlines. Loose pieces are cut out.',
      '每个类别一个文件夹，不含轮廓。散料会逐个抠出。',
    ),
    load: async () => (await import('./folders.ts')).folders,
  },
} satisfies Record<string, FormatEntry>;

export type FormatName = keyof typeof FORMATS;
export const FORMAT_NAMES = Object.keys(FORMATS) as FormatName[];
