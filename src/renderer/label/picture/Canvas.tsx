import { Box } from '@mui/material';
import { useStore } from '@nanostores/react';
import { type ReactNode, type RefObject, useEffect } from 'react';
import type { Doubt } from '../../../shared/finding.ts';
import { useText } from '../../i18n/language.ts';
import { CanvasStage } from '../canvas/canvasStage.ts';
import { PieceIndex } from '../canvas/pieces.ts';
import { PointerInput } from '../canvas/pointerInput.ts';
import { TOOLS } from '../canvas/tools/registry.ts';
import { inOrder } from '../inputQueue.ts';
import type { PictureContext } from './actions.ts';
import { BARE, looksOf, partLooksOf } from './looks.ts';

interface Props {
  context: PictureContext;
  ref: RefObject<HTMLDivElement | null>;
  /** Shown in place of the capture's own pieces while segmentation is being tuned. */
  preview: PieceIndex | undefined;
  doubts: Doubt[];
  onStage(stage: PictureContext['stage']): void;
}

const NO_PIECES = new PieceIndex([]);

/** Keeps the scene in step with the editor. Pointer and wheel never pass through React. */
export function Canvas({ context: { project, editor, stage }, ref, preview, doubts, onStage }: Props): ReactNode {
  const t = useText();
  const { kind, selection, hidden, brightness, contrast, partClassId } = useStore(editor.state);
  const { opened } = editor;
  const whole = project.subject === 'whole';

  useEffect(() => {
    const element = ref.current as HTMLDivElement;
    const scene = new CanvasStage(element);
    const pointerInput = new PointerInput(
      element,
      scene,
      (touch, pointer) => (whole && !editor.onParts) || inOrder(() => editor.touch(touch, pointer)),
    );
    const overlay = (): void =>
      scene.showSketch({
        ...editor.tool.overlay(),
        hovered: editor.hover.get().piece?.outline,
        crosshair: pointerInput.crosshair,
      });
    const stops = [editor.hover.listen(overlay), editor.state.listen(overlay)];
    element.focus();
    onStage({ scene, pointerInput });
    return () => {
      for (const stop of stops) stop();
      pointerInput.close();
      scene.close();
    };
  }, [editor, whole, ref, onStage]);

  useEffect(() => stage?.scene.showPicture(opened.capture), [stage, opened.capture]);
  useEffect(() => stage?.scene.adjust(brightness, contrast), [stage, brightness, contrast]);
  useEffect(() => {
    const looks = partClassId ? BARE : looksOf(project, opened, selection);
    const partLooks = partLooksOf(project, opened, partClassId ? selection : undefined);
    stage?.scene.showOutlines(hidden ? NO_PIECES : (preview ?? opened.pieces), looks);
    stage?.scene.showOutlines(hidden ? NO_PIECES : opened.parts, partLooks, 'parts');
  }, [stage, project, opened, selection, hidden, preview, partClassId]);
  useEffect(
    () => stage?.scene.showDoubts(hidden || preview ? [] : doubts.flatMap(({ boxes }) => boxes)),
    [stage, doubts, hidden, preview],
  );

  return (
    <Box
      ref={ref}
      role="application"
      aria-label={t('Picture. Press ? for the keys.', '图片。按 ? 查看快捷键。')}
      tabIndex={0}
      sx={{
        position: 'absolute',
        inset: 0,
        overflow: 'hidden',
        bgcolor: '#2b2f2d',
        outline: 'none',
        touchAction: 'none',
        cursor: kind.key === TOOLS.select.key ? 'default' : 'crosshair',
      }}
    />
  );
}
