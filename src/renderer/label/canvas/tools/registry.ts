import {
  Brush,
  Lasso,
  type LucideIcon,
  MousePointer2,
  Pentagon,
  Slice,
  Spline,
  Square,
  WandSparkles,
} from 'lucide-react';
import { type Text, text } from '../../../../shared/text.ts';
import { brushTool } from './brush.ts';
import { editTool } from './edit.ts';
import { polygonTool } from './polygon.ts';
import { rectangleTool } from './rectangle.ts';
import { boxTool, lassoTool } from './select.ts';
import type { Surface, Tool } from './tool.ts';
import { knifeTool, wandTool } from './wandAndKnife.ts';

export interface ToolKind {
  label: Text;
  /** Of the common tools, on the toolbar. */
  caption?: Text;
  hint: Text;
  key: string;
  icon: LucideIcon;
  start(surface: Surface): Tool;
}

export const TOOLS = {
  select: {
    label: text('Select', '选择'),
    caption: text('Select', '选择'),
    hint: text(
      'Click a piece or drag a box; Shift adds. A digit sets the class.',
      '单击或框选物料，按住 Shift 可加选；按数字键设定类别。',
    ),
    key: 'V',
    icon: MousePointer2,
    start: boxTool,
  },
  lasso: {
    label: text('Lasso', '套索'),
    hint: text('Draw round the pieces to select; Shift adds.', '圈出要选择的物料，按住 Shift 可加选。'),
    key: 'L',
    icon: Lasso,
    start: lassoTool,
  },
  wand: {
    label: text('Outline a missed piece', '补选漏检物料'),
    caption: text('Outline', '补选'),
    hint: text('Click a piece that has no outline.', '单击没有轮廓的物料。'),
    key: 'W',
    icon: WandSparkles,
    start: wandTool,
  },
  knife: {
    label: text('Cut', '切开'),
    caption: text('Cut', '切开'),
    hint: text('Draw a stroke right across a clump.', '划一条线，完全穿过粘连处。'),
    key: 'X',
    icon: Slice,
    start: knifeTool,
  },
  rectangle: {
    label: text('Rectangle', '矩形'),
    hint: text('Drag, or click two opposite corners.', '拖动，或依次单击两个对角。'),
    key: 'R',
    icon: Square,
    start: rectangleTool,
  },
  polygon: {
    label: text('Polygon', '多边形'),
    hint: text(
      'Click each vertex. Enter closes; Backspace takes one back.',
      '依次单击各顶点。Enter 闭合，Backspace 退回一点。',
    ),
    key: 'P',
    icon: Pentagon,
    start: polygonTool,
  },
  edit: {
    label: text('Edit vertices', '编辑顶点'),
    hint: text(
      'Drag a vertex, an edge or the whole outline. Backspace removes a vertex.',
      '拖动顶点、边或整个轮廓。Backspace 删除顶点。',
    ),
    key: 'E',
    icon: Spline,
    start: editTool,
  },
} satisfies Record<string, ToolKind>;

/** The same tools on parts, and a brush. */
export const PART_TOOLS = {
  ...TOOLS,
  select: {
    ...TOOLS.select,
    hint: text(
      'Click a part or drag a box; Shift adds. A digit sets its class.',
      '单击或框选局部区域，按住 Shift 可加选；按数字键设定局部区域类别。',
    ),
  },
  wand: {
    ...TOOLS.wand,
    label: text('Outline a part by a click', '单击勾画局部区域'),
    caption: text('Outline', '勾画'),
    hint: text(
      'Click a patch of another colour, or what is left of a piece between its other parts.',
      '单击颜色不同的斑块，或物料上其他局部区域之间剩余的部分。',
    ),
  },
  knife: { ...TOOLS.knife, hint: text('Draw a stroke right across a part.', '划一条线，完全穿过局部区域。') },
  brush: {
    label: text('Brush', '画笔'),
    caption: text('Brush', '画笔'),
    hint: text(
      'Paint a part; begin in one to add to it. Shift rubs out. Zoom in for a finer brush.',
      '涂出局部区域；从已有局部区域内起笔即为补画。按住 Shift 擦除，放大后笔触更细。',
    ),
    key: 'B',
    icon: Brush,
    start: brushTool,
  },
} satisfies Record<string, ToolKind>;
