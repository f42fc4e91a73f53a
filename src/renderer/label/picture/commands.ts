import {
  CheckCheck,
  ChevronLeft,
  ChevronRight,
  ChevronsRight,
  CircleSlash2,
  Combine,
  EyeOff,
  Maximize,
  SlidersHorizontal,
  Split,
  Trash2,
} from 'lucide-react';
import { text } from '../../../shared/text.ts';
import { acceptConfident } from '../AssistantPanel.tsx';
import { AGREE } from '../agree.ts';
import type { ToolKind } from '../canvas/tools/registry.ts';
import { fieldOf } from '../field.ts';
import { ARROWS, type Command, type CommandGroup } from '../frame/command.ts';
import {
  acceptForPicture,
  finish,
  goTo,
  labelPicture,
  type PictureContext,
  pieceBeside,
  visitBeside,
  visitDoubtful,
} from './actions.ts';
import { partCommands, partsDoneCommand } from './partCommands.ts';

function pictureCommands(context: PictureContext): Command[] {
  const { project, editor } = context;
  const { state } = editor.opened.capture;
  const turn = (side: 'previous' | 'next'): Partial<Command> => ({
    repeats: true,
    applies: () => editor.opened[side] !== null,
    run: () => goTo(editor.opened[side]),
  });
  const empty = {
    label: text('Checked and empty', '确认无目标'),
    keys: ['Ctrl+Shift+Enter'],
    icon: CircleSlash2,
    pressed: state === 'empty',
    run: () => finish(editor, 'empty'),
  };
  const done = {
    label: text('Done', '完成'),
    caption: text('Done', '完成'),
    keys: ['Ctrl+Enter'],
    icon: CheckCheck,
    pressed: state === 'done',
    run: () => finish(editor, 'done'),
  };
  return [
    {
      label: text('Previous picture', '上一张'),
      caption: text('Previous', '上一张'),
      keys: ['A'],
      icon: ChevronLeft,
      ...turn('previous'),
    },
    {
      label: text('Next picture', '下一张'),
      caption: text('Next', '下一张'),
      keys: ['D'],
      icon: ChevronRight,
      ...turn('next'),
    },
    {
      label: text('Next unfinished picture', '下一张未完成的'),
      keys: ['Shift+D'],
      icon: ChevronsRight,
      applies: () => editor.opened.nextOpen !== null,
      run: () => goTo(editor.opened.nextOpen),
    },
    editor.onParts ? partsDoneCommand(context) : done,
    ...(project.subject === 'whole' || editor.onParts ? [] : [empty]),
    {
      label: text('Change the last picture again', '继续修改最后一张'),
      keys: ['Escape'],
      applies: () => editor.state.get().ended,
      run: () => editor.set({ ended: false }),
    },
  ];
}

function toolCommands({ editor }: PictureContext): Command[] {
  const { kind } = editor.state.get();
  const gesture = (act: () => void) => (): void => {
    act();
    editor.set({});
  };
  const cancel = (): void => {
    if (editor.tool.busy()) editor.take(editor.state.get().kind);
    else if (editor.hasSelection()) editor.select([]);
    else editor.take(editor.tools.select);
  };
  return [
    ...Object.values<ToolKind>(editor.tools).map((tool) => ({
      label: tool.label,
      keys: [tool.key],
      icon: tool.icon,
      caption: tool.caption,
      pressed: tool === kind,
      run: () => editor.take(tool),
    })),
    {
      label: text('Close the polygon', '闭合多边形'),
      keys: ['Enter'],
      applies: () => editor.tool.busy(),
      run: gesture(() => editor.tool.finish?.()),
    },
    {
      label: text('Remove a vertex', '删除顶点'),
      keys: ['Backspace'],
      run: gesture(() => editor.tool.removeVertex?.()),
    },
    { label: text('Cancel, or select nothing', '取消操作或取消选择'), keys: ['Escape'], run: cancel },
  ];
}

function outlineCommands({ editor }: PictureContext): Command[] {
  const applies = (): boolean => editor.hasSelection();
  const { tuning } = editor.state.get();
  const duplicate = (): void => {
    editor.copy();
    editor.paste();
  };
  const common = [
    {
      label: text('Merge', '合并'),
      caption: text('Merge', '合并'),
      keys: ['M'],
      icon: Combine,
      applies,
      run: () => editor.merge(),
    },
    {
      label: text('Delete', '删除'),
      caption: text('Delete', '删除'),
      keys: ['Delete'],
      icon: Trash2,
      applies,
      run: () => editor.delete(),
    },
  ];
  if (editor.onParts) return common;
  return [
    {
      label: text('Split touching pieces', '拆分粘连物料'),
      caption: text('Split', '拆分'),
      keys: ['S'],
      icon: Split,
      run: () => editor.split(),
    },
    ...common,
    {
      label: text('Segmentation settings', '分割参数'),
      keys: ['G'],
      icon: SlidersHorizontal,
      pressed: tuning,
      run: () => editor.set({ tuning: !tuning }),
    },
    { label: text('Copy', '复制'), keys: ['Ctrl+C'], applies, run: () => editor.copy() },
    { label: text('Paste', '粘贴'), keys: ['Ctrl+V'], run: () => editor.paste() },
    { label: text('Duplicate', '创建副本'), keys: ['Ctrl+D'], applies, run: duplicate },
  ];
}

function choosingCommands(context: PictureContext): Command[] {
  const { editor, project } = context;
  const field = fieldOf(project);
  const classes = field.kind === 'number' ? [] : field.classes;
  const step = (offset: number): Partial<Command> => ({
    repeats: true,
    applies: () =>
      document.activeElement?.role === 'application' &&
      (editor.hasSelection() || pieceBeside(editor, offset) !== undefined),
    run: () => visitBeside(context, offset),
  });
  if (project.subject !== 'many')
    return [
      {
        label: text('Accept the proposal and go on', '采纳建议并转到下一张'),
        keys: ['Enter'],
        run: () => acceptForPicture(context),
      },
    ];
  return [
    { label: text('Select all', '全选'), keys: ['Ctrl+A'], run: () => editor.select(editor.pieces.all) },
    { label: text('Next piece', '下一个物料'), keys: ['Tab'], ...step(1) },
    { label: text('Previous piece', '上一个物料'), keys: ['Shift+Tab'], ...step(-1) },
    { label: text('Most doubtful piece', '最不确定的物料'), keys: ['N'], run: () => visitDoubtful(context) },
    { label: AGREE, keys: ['Enter'], run: () => editor.agree() },
    {
      label: text('Accept all confident suggestions', '采纳全部高置信度建议'),
      keys: ['Shift+Enter'],
      run: () => editor.change(() => acceptConfident(editor.place)),
    },
    {
      label: text('Label the whole picture and go on', '整图标注并转到下一张'),
      keys: classes.flatMap(({ key }) => (key ? `Shift+${key}` : [])),
      run(pressed) {
        for (const { id, key } of classes) if (pressed === `Shift+${key}`) labelPicture(context, { classId: id });
      },
    },
  ];
}

function viewCommands({ editor, stage }: PictureContext): Command[] {
  const { hidden } = editor.state.get();
  const nudge = (prefix: string, pixels: number): Pick<Command, 'keys' | 'run' | 'repeats'> => ({
    keys: Object.keys(ARROWS).map((arrow) => prefix + arrow),
    repeats: true,
    run(key) {
      const { x, y } = ARROWS[key.slice(prefix.length)];
      stage?.pointerInput.nudge(pixels * x, pixels * y);
    },
  });
  return [
    { label: text('Fit the picture', '适应窗口'), keys: ['Ctrl+F'], icon: Maximize, run: () => stage?.scene.fit() },
    {
      label: text('Hide outlines', '隐藏轮廓'),
      keys: ['H'],
      icon: EyeOff,
      pressed: hidden,
      run: () => editor.set({ hidden: !hidden }),
    },
    {
      label: text('Zoom, or turn the wheel', '缩放（或滚动滚轮）'),
      keys: ['+', '-'],
      repeats: true,
      run: (key) => stage?.pointerInput.zoom(key === '+' ? 1.25 : 0.8),
    },
    { label: text('Hold to pan, or drag with the right button', '按住并拖动可平移（或右键拖动）'), keys: ['Space'] },
    { label: text('Move the crosshair', '移动十字光标'), ...nudge('', 16) },
    { label: text('Move it finely', '微调十字光标'), ...nudge('Shift+', 2) },
    { label: text('Click at the crosshair; hold to drag', '在十字光标处单击；按住可拖动'), keys: ['.'] },
  ];
}

export function commandsOf(context: PictureContext): CommandGroup[] {
  const drawing = [
    { title: text('Tools', '工具'), commands: toolCommands(context) },
    { title: text('Outlines', '轮廓'), commands: outlineCommands(context) },
  ];
  const pictures = { title: text('Pictures', '图片'), commands: pictureCommands(context) };
  const view = { title: text('View', '视图'), commands: viewCommands(context) };
  if (context.editor.onParts) return [pictures, ...drawing, view, ...partCommands(context)];
  return [
    pictures,
    ...(context.project.subject === 'whole' ? [] : drawing),
    { title: text('Labelling', '标注'), commands: choosingCommands(context) },
    view,
    ...partCommands(context),
  ];
}
