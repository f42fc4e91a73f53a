import type { StepName } from '../../main/devices/calibration/calibration.ts';
import type { CalibrationStep } from '../../main/station/steps.ts';
import { MIDDLE_CHART } from '../../shared/station.ts';
import { type Text, text } from '../../shared/text.ts';

interface Guide {
  start: CalibrationStep;
  /** The part of the calibration that it gives. */
  gives: StepName | null;
  title: Text;
  instruction: Text;
}

/** In the order in which they are taken. */
export const GUIDES: Record<CalibrationStep['kind'], Guide> = {
  dark: {
    start: { kind: 'dark' },
    gives: 'dark',
    title: text('Dark frame', '暗场'),
    instruction: text(
      'Set the exposure on the white sheet first. Close the door; if the lamps are switched by hand, put them out.',
      '请先用白板调好曝光。关好箱门；若光源为手动开关，请先关灯。',
    ),
  },
  white: {
    start: { kind: 'white' },
    gives: 'white',
    title: text('White frame', '白场'),
    instruction: text(
      'Fill the region with a clean, matt white sheet, at the height of the sample.',
      '在样品高度放入洁净的哑光白板，铺满取样区域。',
    ),
  },
  chart: {
    start: { kind: 'chart', corners: MIDDLE_CHART },
    gives: 'colour',
    title: text('Colour chart', '色卡'),
    instruction: text(
      'Lay the 24-patch chart in the region, any way up. Drag the rings to its corner patches, so that a dot lies on every patch.',
      '将 24 色卡放入取样区域，方向不限。把四个圆环拖到四角色块上，使每个色块上都有一个圆点。',
    ),
  },
  disc: {
    start: { kind: 'disc', mm: 25 },
    gives: 'scale',
    title: text('Scale from a disc', '用圆片定比例尺'),
    instruction: text(
      'Lay a coin or disc alone on a plain background, and give its diameter.',
      '在纯色背景上单独放一枚硬币或圆片，并输入其直径。',
    ),
  },
  length: {
    start: {
      kind: 'length',
      mm: 50,
      ends: [
        { x: 0.4, y: 0.5 },
        { x: 0.6, y: 0.5 },
      ],
    },
    gives: 'scale',
    title: text('Scale from a ruler', '用直尺定比例尺'),
    instruction: text(
      'Drag the rings to two marks of a ruler, and give the length between them.',
      '把两个圆环拖到直尺的两条刻线上，并输入其间的长度。',
    ),
  },
  check: {
    start: { kind: 'check' },
    gives: null,
    title: text('Daily check', '每日点检'),
    instruction: text(
      'Put in the white sheet of the calibration, and close the door.',
      '放入标定时使用的白板，并关好箱门。',
    ),
  },
};
