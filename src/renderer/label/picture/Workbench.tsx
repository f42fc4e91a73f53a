import { Box, Button } from '@mui/material';
import { useStore } from '@nanostores/react';
import { type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import { useProject } from '../../components/project.ts';
import { useText } from '../../i18n/language.ts';
import { AssistantPanel, acceptConfident } from '../AssistantPanel.tsx';
import type { PieceIndex } from '../canvas/pieces.ts';
import { ClassList } from '../classes/ClassList.tsx';
import type { Labeller } from '../classes/commands.ts';
import { Frame } from '../frame/Frame.tsx';
import { actsInOrder } from '../inputQueue.ts';
import { giveLabel, type PictureContext, showTouched, visitDoubtful } from './actions.ts';
import { Canvas } from './Canvas.tsx';
import { commandsOf } from './commands.ts';
import { useDoubts } from './doubts.ts';
import { Editor } from './editor.ts';
import { FinderPanel } from './FinderPanel.tsx';
import { HoverCard } from './HoverCard.tsx';
import { LastPicture } from './LastPicture.tsx';
import { OutlinerPanel } from './OutlinerPanel.tsx';
import type { Opened } from './opened.ts';
import { PartsPanel } from './PartsPanel.tsx';
import { SamplePanel } from './SamplePanel.tsx';
import { SegmentationPanel } from './SegmentationPanel.tsx';
import { StatusBar } from './StatusBar.tsx';
import { ViewPanel } from './ViewPanel.tsx';

/** One capture on the canvas, with its panels. @param objectId A piece to select on arrival. */
export function Workbench({ opened, objectId }: { opened: Opened; objectId?: number }): ReactNode {
  const t = useText();
  const project = useProject();
  const [editor] = useState(() => new Editor(opened));
  const [stage, setStage] = useState<PictureContext['stage']>();
  const [preview, setPreview] = useState<PieceIndex>();
  const canvas = useRef<HTMLDivElement>(null);
  const { tuning, ended } = useStore(editor.state);
  useLayoutEffect(() => editor.load(opened), [editor, opened]);
  const isThere = objectId !== undefined && opened.facts.has(objectId);
  useLayoutEffect(() => {
    if (isThere && !editor.onParts) editor.select(editor.pieces.among([objectId]));
  }, [editor, objectId, isThere]);

  const doubts = useDoubts(opened);
  const context = { project, editor, stage };
  const many = project.subject === 'many';
  const byClass = Map.groupBy(opened.facts.values(), ({ classId }) => classId);
  const scope = many
    ? { ...editor.place, fieldId: opened.fieldId }
    : { projectId: project.id, fieldId: opened.fieldId };
  const label: Labeller = (value) => giveLabel(context, value);
  const endTuning = (): void => editor.set({ tuning: false });
  const ofPieces = (
    <>
      {tuning && (
        <SegmentationPanel
          opened={opened}
          onPreview={setPreview}
          onApplied={() => editor.reload().then(endTuning)}
          onClose={endTuning}
        />
      )}
      {project.subject !== 'whole' && <OutlinerPanel editor={editor} />}
      {!many && <SamplePanel context={context} onDone={() => canvas.current?.focus()} />}
      <ClassList counts={new Map([...byClass].map(([classId, { length }]) => [classId, length]))} onLabel={label} />
      <AssistantPanel scope={scope} onAccept={() => acceptConfident(scope).then(() => editor.reload())}>
        {many && (
          <Button {...actsInOrder(() => visitDoubtful(context))}>
            {t('Go to the most doubtful (N)', '转到最不确定的（N）')}
          </Button>
        )}
      </AssistantPanel>
      {many && <FinderPanel doubts={doubts} />}
    </>
  );
  const side = (
    <>
      <PartsPanel context={context} />
      {!editor.onParts && ofPieces}
      <ViewPanel editor={editor} />
    </>
  );
  return (
    <Frame
      view="picture"
      groups={commandsOf(context)}
      side={side}
      onLabel={editor.onParts ? undefined : label}
      onStep={(touched) => showTouched(editor, touched)}
    >
      <Box sx={{ flex: 1, position: 'relative' }}>
        <Canvas context={context} ref={canvas} preview={preview} doubts={doubts} onStage={setStage} />
        {many && !editor.onParts && <HoverCard editor={editor} />}
        {ended && <LastPicture editor={editor} />}
      </Box>
      <StatusBar context={context} doubts={doubts} />
    </Frame>
  );
}
