import { navigate } from 'wouter/use-hash-location';
import { LabError } from '../../../shared/errors.ts';
import { CLASS_FIELD, type FieldValue } from '../../../shared/fields.ts';
import { text } from '../../../shared/text.ts';
import { notify } from '../../components/notices.ts';
import type { Project } from '../../components/project.ts';
import { agreeWith } from '../agree.ts';
import type { CanvasStage } from '../canvas/canvasStage.ts';
import type { Piece } from '../canvas/pieces.ts';
import type { PointerInput } from '../canvas/pointerInput.ts';
import { imagePoint } from '../canvas/viewport.ts';
import { inTurn, labelledFields, stepField } from '../field.ts';
import { save, type Touched } from '../saves.ts';
import type { Editor } from './editor.ts';

export interface PictureContext {
  project: Project;
  editor: Editor;
  /** Absent until the canvas is mounted. */
  stage?: { scene: CanvasStage; pointerInput: PointerInput };
}

/** A save that ends after the person has left for another view does not bring them back. */
export function goTo(captureId: number | null): void {
  if (captureId && /^#\/label\/\d/.test(location.hash)) navigate(`/label/${captureId}`, { replace: true });
}

export async function advance(editor: Editor): Promise<void> {
  if (editor.opened.next) return goTo(editor.opened.next);
  editor.letGo();
  editor.set({ ended: true });
  await editor.reload();
}

/** Goes on to the next picture, or if each is given every field in turn, to the next field. */
function labelAndAdvance({ project, editor }: PictureContext, work: () => Promise<unknown>): void {
  editor.change(work, async () => {
    const isInTurn = inTurn.get() && project.subject !== 'many';
    const isLast = !isInTurn || editor.place.fieldId === labelledFields(project).at(-1)?.id;
    if (isInTurn && (!isLast || editor.opened.next)) stepField(project, 1);
    if (isLast) await advance(editor);
  });
}

/** Labels everything in the picture. Only its class finishes it. */
export function labelPicture(context: PictureContext, value: FieldValue): void {
  const { place, opened } = context.editor;
  if (place.fieldId === CLASS_FIELD)
    labelAndAdvance(context, () => save('label.picture', { captureId: place.captureId, ...value }));
  else if (opened.facts.size === 0) throw new LabError('Outline the sample first.', '请先画出样品的轮廓。');
  else labelAndAdvance(context, () => save('objects.label', { ...place, ids: [...opened.facts.keys()], ...value }));
}

/** What a class's key or button does: in a picture of loose pieces it labels some, and otherwise the picture. */
export function giveLabel(context: PictureContext, value: FieldValue | null): void {
  const { project, editor } = context;
  if (project.subject === 'many' || (editor.hasSelection() && editor.pieces.all.length > 1)) editor.label(value);
  else if (value) labelPicture(context, value);
  else
    editor.change(() =>
      save('objects.label', { ...editor.place, ids: [...editor.opened.facts.keys()], classId: null }),
    );
}

export function finish(editor: Editor, state: 'done' | 'empty'): void {
  const { id: captureId, state: old } = editor.opened.capture;
  editor.set({ ended: false });
  if (old === state) editor.change(() => save('label.setState', { captureId, state: 'open' }));
  else
    editor.change(
      () => save('label.setState', { captureId, state }),
      () => advance(editor),
    );
}

/** Shows the picture that an undo or a redo has changed. */
export async function showTouched(editor: Editor, { captureId }: Touched): Promise<void> {
  editor.set({ ended: false });
  if (captureId && captureId !== editor.place.captureId) goTo(captureId);
  else await editor.reload();
}

function visit({ editor, stage }: PictureContext, piece: Piece | undefined): void {
  if (!piece) return;
  editor.select([piece]);
  stage?.pointerInput.reveal(imagePoint(piece.measurements.x, piece.measurements.y));
}

export function pieceBeside(editor: Editor, offset: number): Piece | undefined {
  const { all } = editor.pieces;
  return all[(editor.isPastLast ? all.length : all.indexOf(editor.selected()[0])) + offset];
}

/** Past either end nothing is selected, so that the Tab which then leaves the canvas can label nothing by accident. */
export function visitBeside(context: PictureContext, offset: number): void {
  const piece = pieceBeside(context.editor, offset);
  visit(context, piece);
  if (piece) return;
  context.editor.letGo();
  context.editor.isPastLast = offset > 0;
  if (offset > 0) notify(text('That was the last piece.', '已是最后一个物料。'));
}

export function visitDoubtful(context: PictureContext): void {
  const { pieces, facts } = context.editor.opened;
  const { selection } = context.editor.state.get();
  const confidence = ({ id }: Piece): number => facts.get(id)?.guess?.confidence ?? 0;
  const open = pieces.all.filter(({ id }) => facts.get(id)?.classId === null && !selection.has(id));
  visit(context, open.sort((a, b) => confidence(a) - confidence(b)).at(0));
}

/** A leaf number outranks the assistant's guess. */
export function acceptForPicture(context: PictureContext): void {
  const { place, opened } = context.editor;
  labelAndAdvance(context, () =>
    opened.leaf?.classId && place.fieldId === CLASS_FIELD
      ? save('label.byLeafNumber', { captureId: place.captureId })
      : agreeWith(place, [...opened.facts.values()]),
  );
}
