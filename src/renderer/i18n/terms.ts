import type { Subject } from '../../shared/segmentation.ts';
import { type Text, text } from '../../shared/text.ts';

export const SUBJECT_NAMES: Record<Subject, Text> = {
  many: text('Many loose pieces in a picture', '每张图有多个散料'),
  single: text('One leaf or bean in a picture', '每张图一片叶或一粒样品'),
  whole: text('The whole picture is the sample', '整张图即为样品'),
};

/** Of a cube's spectral axis. */
export const axisName = (numbered: boolean): Text =>
  numbered ? text('Band', '波段') : text('Wavelength (nm)', '波长（nm）');
