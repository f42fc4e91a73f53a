import type { Subject } from '../../shared/segmentation.ts';
import { type Text, text } from '../../shared/text.ts';

export const SUBJECT_NAMES: Record<Subject, Text> = {
  many: text('Many loose pieces in a picture', '散料（一图多粒）'),
  single: text('One leaf or bean in a picture', '单个（一图一叶或一粒）'),
  whole: text('The whole picture is the sample', '整图（一图一份样品）'),
};

/** Of a cube's spectral axis. */
export const axisName = (numbered: boolean): Text =>
  numbered ? text('Band', '波段') : text('Wavelength (nm)', '波长（nm）');
