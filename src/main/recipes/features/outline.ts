import type { Measurements } from '../../../shared/measurements.ts';
import { type Text, text } from '../../../shared/text.ts';
import type { LeafContour } from '../../vision/leafContour.ts';
import type { Feature } from './planes.ts';

/** Features of the outline. Tracing cannot be a graph, so they enter a model as its input `measurements`. */
export interface OutlineFeatures {
  title: Text;
  features: readonly Feature[];
}

const listed = (titles: Partial<Record<keyof Measurements | keyof LeafContour, Text>>): Feature[] =>
  Object.entries(titles).map(([name, title]) => ({ name, title }));

const rectangularity = text('rectangularity', '矩形度');

export const shape: OutlineFeatures = {
  title: text('Shape descriptors', '形态特征'),
  features: listed({
    perimeter: text('perimeter', '周长'),
    length: text('length', '长轴'),
    width: text('width', '短轴'),
    circularity: text('circularity', '圆形度'),
    diameter: text('diameter', '直径'),
    compactness: text('compactness', '紧凑度'),
    rectangularity,
    slenderness: text('slenderness', '细长度'),
    diagonal: text('diagonal', '对角线长度'),
    linearity: text('linearity', '直线度'),
  }),
};

export const contour: OutlineFeatures = {
  title: text('Leaf contour', '叶片轮廓'),
  features: listed({
    aspect: text('length over width', '长宽比'),
    rectangularity,
    complexity: text('perimeter² over area', '轮廓复杂度'),
    widthAngle: text('angle of the widest chord', '最大叶宽夹角'),
  }),
};
