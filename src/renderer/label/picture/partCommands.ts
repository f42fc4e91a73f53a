import { CheckCheck } from 'lucide-react';
import { CLASS_KEYS } from '../../../shared/labeling.ts';
import { text } from '../../../shared/text.ts';
import type { Command, CommandGroup } from '../frame/command.ts';
import { save } from '../saves.ts';
import { advance, type PictureContext } from './actions.ts';

export const partKey = (place: number): string | undefined => CLASS_KEYS[place];

export function toggleParts({ project, editor }: PictureContext): void {
  editor.workOn(editor.state.get().partClassId ? null : project.partClasses[0].id);
}

/** While parts are being marked, Done is said of them. */
export function partsDoneCommand({ editor }: PictureContext): Command {
  const { id: captureId, partsDone } = editor.opened.capture;
  const saving = (): Promise<unknown> => save('parts.setDone', { captureId, done: !partsDone });
  return {
    label: text('All parts are marked', '局部区域已标全'),
    caption: text('All parts are marked', '局部区域已标全'),
    keys: ['Ctrl+Enter'],
    icon: CheckCheck,
    pressed: partsDone,
    run() {
      editor.set({ ended: false });
      editor.change(saving, partsDone ? undefined : () => advance(editor));
    },
  };
}

export function partCommands(context: PictureContext): CommandGroup[] {
  const { project, editor } = context;
  if (project.partClasses.length === 0) return [];
  const classes = project.partClasses.flatMap(({ id, name }, place) => {
    const key = editor.state.get().partClassId && partKey(place);
    return key ? { label: text(name, name), keys: [key], run: () => editor.choosePartClass(id) } : [];
  });
  const toggle = {
    label: text('Mark parts, or pieces again', '标注局部区域或返回物料'),
    keys: ['T'],
    run: () => toggleParts(context),
  };
  return [{ title: text('Parts', '局部区域'), commands: [toggle, ...classes] }];
}
