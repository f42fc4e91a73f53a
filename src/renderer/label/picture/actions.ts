import type { Project } from '../../components/project.ts';
import { agreeWith } from '../agree.ts';
import type { Hand } from '../canvas/hand.ts';
import type { Piece } from '../canvas/pieces.ts';
import type { Scene } from '../canvas/scene.ts';
import { imagePoint } from '../canvas/viewport.ts';
import { save } from '../saves.ts';
import type { Editor } from './editor.ts';
import { currentCapture, goTo, neighbour } from './pager.ts';

export interface Desk {
  project: Project;
  editor: Editor;
  /** Absent until the canvas is mounted. */
  stage?: { scene: Scene; hand: Hand };
}

const advance = ({ opened }: Editor): void => goTo(neighbour(opened, 1));

export function labelPicture(editor: Editor, classId: number): void {
  void save('label.picture', { captureId: currentCapture(editor.opened), classId });
  advance(editor);
}

/** What a class's key or button does: in a picture of loose pieces it labels some, and otherwise the picture. */
export function giveClass({ project, editor }: Desk, classId: number | null): void {
  if (project.subject === 'many' || (editor.hasSelection() && editor.pieces.all.length > 1)) editor.label(classId);
  else if (classId) labelPicture(editor, classId);
  else void save('objects.label', { ...editor.place, ids: [...editor.opened.facts.keys()], classId });
}

export function finish(editor: Editor, state: 'done' | 'empty'): void {
  const captureId = currentCapture(editor.opened);
  const reopens = captureId === editor.opened.capture.id && editor.opened.capture.state === state;
  void save('label.setState', { captureId, state: reopens ? 'open' : state });
  if (!reopens) advance(editor);
}

export function visit({ editor, stage }: Desk, piece: Piece | undefined): void {
  if (!piece) return;
  editor.select([piece]);
  stage?.hand.reveal(imagePoint(piece.measurements.x, piece.measurements.y));
}

/** Past either end there is none, and Tab leaves the canvas. */
export function pieceBeside(editor: Editor, offset: number): Piece | undefined {
  const at = editor.pieces.all.indexOf(editor.selected()[0]);
  return editor.pieces.all[at + offset];
}

export function visitDoubtful(desk: Desk): void {
  const { pieces, facts } = desk.editor.opened;
  const { selection } = desk.editor.state.get();
  const confidence = ({ id }: Piece): number => facts.get(id)?.guess?.confidence ?? 0;
  const open = pieces.all.filter(({ id }) => facts.get(id)?.classId === null && !selection.has(id));
  visit(desk, open.sort((a, b) => confidence(a) - confidence(b)).at(0));
}

/** A leaf number outranks the assistant's guess. */
export function acceptForPicture({ editor }: Desk): void {
  const { opened } = editor;
  const captureId = currentCapture(opened);
  void save('label.byLeafNumber', { captureId });
  if (captureId === opened.capture.id && !opened.leaf?.classId) agreeWith(editor.place, [...opened.facts.values()]);
  advance(editor);
}
