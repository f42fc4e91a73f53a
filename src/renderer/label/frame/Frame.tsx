import { Box, Stack } from '@mui/material';
import { Keyboard, Redo2, Tags, Undo2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { text } from '../../../shared/text.ts';
import { useProject } from '../../components/project.ts';
import { TabBar } from '../../components/TabBar.tsx';
import { useText } from '../../i18n/language.ts';
import { classCommands, type Labeller, openingKeys, typingCommands } from '../classes/commands.ts';
import { FieldEditor } from '../classes/FieldEditor.tsx';
import { PartClassEditor } from '../classes/PartClassEditor.tsx';
import { UnconfirmedStandard } from '../classes/Standard.tsx';
import { chooseField, useField } from '../field.ts';
import type { Touched } from '../saves.ts';
import { stepThrough } from '../undo.ts';
import { CommandBar, MoreCommands } from './CommandBar.tsx';
import { type CommandGroup, useKeys, yielding } from './command.ts';
import { KeySheet } from './KeySheet.tsx';
import { FailedSaves, SaveState } from './SaveState.tsx';
import { Sheet } from './Sheet.tsx';

const VIEWS = {
  picture: { path: '/label', title: text('Picture', '图片') },
  wall: { path: '/label/wall', title: text('Wall', '图墙') },
  review: { path: '/label/review', title: text('Review', '复核') },
};

interface Props {
  view: keyof typeof VIEWS;
  groups?: CommandGroup[];
  side?: ReactNode;
  /** Gives the keys of the field that is being labelled their effect. */
  onLabel?: Labeller;
  /** Puts the view where an edit was made, once it is undone (`back`) or redone. */
  onStep?(touched: Touched, back: boolean): Promise<void>;
  children: ReactNode;
}

/** What the three views share: the tabs, the toolbar and keys, undo, and the state of saving. */
export function Frame({ view, groups: own = [], side, onLabel, onStep, children }: Props): ReactNode {
  const t = useText();
  const project = useProject();
  const { id: projectId } = project;
  const field = useField();
  const [sheet, setSheet] = useState<'keys' | 'classes'>();
  const close = (): void => setSheet(undefined);

  async function step(back: boolean): Promise<void> {
    const touched = await stepThrough(projectId, back);
    if (touched) await onStep?.(touched, back);
    if (touched?.fieldId !== undefined) chooseField(projectId, touched.fieldId);
  }

  const shared: CommandGroup = {
    title: text('General', '通用'),
    commands: [
      {
        label: text('Undo', '撤销'),
        caption: text('Undo', '撤销'),
        keys: ['Ctrl+Z'],
        icon: Undo2,
        run: () => step(true),
      },
      { label: text('Redo', '重做'), keys: ['Ctrl+Shift+Z', 'Ctrl+Y'], icon: Redo2, run: () => step(false) },
      { label: text('Edit classes', '编辑类别'), keys: ['C'], icon: Tags, run: () => setSheet('classes') },
      { label: text('Keys', '快捷键'), keys: ['?'], icon: Keyboard, run: () => setSheet('keys') },
    ],
  };
  const taken = onLabel ? openingKeys(field) : [];
  const groups = [
    ...own.map((group) => yielding(group, taken)),
    ...(onLabel ? [classCommands(project, field, onLabel)] : []),
  ];
  const general = yielding(shared, taken);
  useKeys(onLabel ? [typingCommands(field, onLabel)] : [], true);
  useKeys([...groups, general]);

  return (
    <Stack sx={{ flex: 1, minHeight: 0 }}>
      <TabBar tabs={Object.values(VIEWS).map(({ path, title }) => [path, t(title)])} current={VIEWS[view].path}>
        <CommandBar groups={groups} />
        <Box sx={{ flex: 1 }} />
        <SaveState />
        <CommandBar groups={[general]} />
        <MoreCommands groups={[...groups, general]} />
      </TabBar>
      <FailedSaves />
      <UnconfirmedStandard />
      <Stack direction="row" sx={{ flex: 1, minHeight: 0 }}>
        <Stack sx={{ flex: 1, minWidth: 0 }}>{children}</Stack>
        {side && (
          <Stack
            component="aside"
            spacing={1}
            sx={{ width: 284, flex: 'none', p: 1, overflowY: 'auto', borderLeft: 1, borderColor: 'divider' }}
          >
            {side}
          </Stack>
        )}
      </Stack>
      {sheet === 'keys' && (
        <Sheet title={t('Keys', '快捷键')} width="lg" onClose={close}>
          <KeySheet groups={[...groups, general]} />
        </Sheet>
      )}
      {sheet === 'classes' && (
        <Sheet title={t('Classes', '类别')} width="md" onClose={close}>
          <FieldEditor />
          <PartClassEditor />
        </Sheet>
      )}
    </Stack>
  );
}
