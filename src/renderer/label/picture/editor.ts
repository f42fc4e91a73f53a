import { atom } from 'nanostores';
import type { FieldValue } from '../../../shared/fields.ts';
import type { Outline } from '../../../shared/geometry/outline.ts';
import type { Prompt } from '../../../shared/prompt.ts';
import { type Text, text } from '../../../shared/text.ts';
import { notify } from '../../components/notices.ts';
import { agreeWith } from '../agree.ts';
import type { Piece, PieceIndex } from '../canvas/pieces.ts';
import type { Touch } from '../canvas/pointerInput.ts';
import { PART_TOOLS, TOOLS, type ToolKind } from '../canvas/tools/registry.ts';
import type { Pointer, Surface, Tool } from '../canvas/tools/tool.ts';
import type { ImagePoint } from '../canvas/viewport.ts';
import { inOrder } from '../inputQueue.ts';
import { save } from '../saves.ts';
import { type Opened, type PicturePlace, reopen } from './opened.ts';

interface State {
  kind: ToolKind;
  selection: ReadonlySet<number>;
  /** The class of part that the tools draw. With one, they see the parts in place of the pieces. */
  partClassId: number | null;
  hidden: boolean;
  brightness: number;
  contrast: number;
  /** The segmentation settings are open. */
  tuning: boolean;
  /** The last picture has just been finished, so a key that is meant for a next one must change nothing. */
  ended: boolean;
}

/** How far a copy lies from its original, in the picture's pixels. */
const COPY_OFFSET = 12;

const idsOf = (pieces: readonly Piece[]): number[] => pieces.map(({ id }) => id);

/** The selection and the tool in hand, and every edit that they make to the capture on show. */
export class Editor implements Surface {
  readonly state = atom<State>({
    kind: TOOLS.select,
    selection: new Set(),
    partClassId: null,
    hidden: false,
    brightness: 1,
    contrast: 1,
    tuning: false,
    ended: false,
  });
  /** Set at every touch, so it is also the signal to redraw the gesture. */
  readonly hover = atom<{ piece?: Piece; at?: ImagePoint }>({});
  opened: Opened;
  tool: Tool = TOOLS.select.start(this);
  /** Tab has gone past the last piece. */
  isPastLast = false;
  hasModel = false;
  prompted: Surface['prompted'];
  #reshaping = false;
  #clipboard: { captureId: number; ids: number[]; pasted: number } | undefined;

  constructor(opened: Opened) {
    this.opened = opened;
  }

  get pieces(): PieceIndex {
    return this.onParts ? this.opened.parts : this.opened.pieces;
  }

  get onParts(): boolean {
    return this.state.get().partClassId !== null;
  }

  get tools(): typeof TOOLS {
    return this.onParts ? PART_TOOLS : TOOLS;
  }

  get reshaping(): boolean {
    return this.#reshaping;
  }

  get place(): PicturePlace {
    const { capture, fieldId } = this.opened;
    return { projectId: capture.projectId, fieldId, captureId: capture.id };
  }

  set(change: Partial<State>): void {
    this.state.set({ ...this.state.get(), ...change });
  }

  /** A gesture or selection never outlives its picture. */
  load(opened: Opened): void {
    const another = opened.capture.id !== this.opened.capture.id;
    // Having finished the last picture in one field, a person may go on to another.
    const isAnew = another || opened.fieldId !== this.opened.fieldId;
    this.opened = opened;
    if (another) this.take(this.state.get().kind);
    if (another) this.select([]);
    this.set(isAnew ? { ended: false } : {});
    this.hover.set({ piece: this.pieces.among([this.hover.get().piece?.id ?? 0]).at(0) });
  }

  take(kind: ToolKind): void {
    this.tool = kind.start(this);
    this.set({ kind });
  }

  /** Goes to the parts, or with null back to the pieces. */
  workOn(partClassId: number | null): void {
    this.letGo();
    this.set({ partClassId, tuning: false, ended: false });
    this.take(partClassId ? PART_TOOLS.brush : TOOLS.select);
  }

  /** The class of the next parts. Those that were picked with a selecting tool take it too, unlike one that was just drawn. */
  choosePartClass(partClassId: number): void {
    if (!this.onParts) this.workOn(partClassId);
    const { kind } = this.state.get();
    this.set({ partClassId });
    if (this.hasSelection() && (kind === PART_TOOLS.select || kind === PART_TOOLS.lasso))
      this.#reshape((captureId, ids) => save('parts.label', { captureId, ids, partClassId }));
  }

  touch(touch: Touch, pointer: Pointer): void {
    if (touch === 'down' && this.state.get().ended) this.set({ ended: false });
    if (touch !== 'leave') this.tool[touch](pointer);
    const hovers = touch !== 'leave' && !this.tool.busy() && !this.state.get().hidden;
    this.hover.set({
      piece: hovers ? this.pieces.at(pointer.at, pointer.reach) : undefined,
      at: hovers ? pointer.at : undefined,
    });
  }

  selected(): Piece[] {
    return this.pieces.among(this.state.get().selection);
  }

  hasSelection(): boolean {
    return this.selected().length > 0;
  }

  select(pieces: readonly Piece[]): void {
    this.isPastLast = false;
    this.set({ selection: new Set(idsOf(pieces)) });
  }

  /** Leaves nothing for a digit to label. */
  letGo(): void {
    this.select([]);
    this.hover.set({});
  }

  /** Sooner than React would, so that the next key already finds the result. An absent engine is shown elsewhere. */
  async reload(): Promise<void> {
    const opened = await reopen(this.place).catch(() => undefined);
    if (opened?.capture.id === this.place.captureId && opened.fieldId === this.place.fieldId) this.load(opened);
  }

  /** Saves an edit of the picture, and holds later input until `show` has put its result on screen. */
  change(work: () => Promise<unknown>, show = (): Promise<void> => this.reload()): void {
    if (!this.state.get().ended) inOrder(() => work().then(show));
  }

  /** The selection, or without one the piece under the pointer. */
  label(value: FieldValue | null): void {
    const { piece } = this.hover.get();
    if (!this.hasSelection() && !piece) {
      notify(text('Select or point at pieces first.', '请先选中物料，或将指针移到物料上。'));
      return;
    }
    const ids = this.hasSelection() || !piece ? this.#selectedIds() : [piece.id];
    this.change(() => save('objects.label', { ...this.place, ids, classId: null, ...value }));
  }

  /** Accepts the selection's suggestions, and keeps its disputed labels as they are. */
  agree(): void {
    const guessed = this.selected().flatMap(({ id }) => this.opened.facts.get(id) ?? []);
    this.change(() => agreeWith(this.place, guessed));
  }

  draw(outline: Outline): void {
    const { partClassId } = this.state.get();
    this.#reshape((captureId) =>
      partClassId
        ? save('parts.draw', { captureId, outline, partClassId })
        : save('objects.draw', { captureId, outline }),
    );
  }

  paint(stroke: ImagePoint[], radius: number, erases: boolean): void {
    const { partClassId } = this.state.get();
    if (!partClassId) return;
    const nothing = erases ? undefined : text('Paint on a piece.', '请在物料上涂画。');
    this.#reshape((captureId) => save('parts.paint', { captureId, partClassId, stroke, radius, erases }), nothing);
  }

  reshape(outline: Outline): void {
    this.#reshape((captureId, [id]) => save(`${this.#shapes}.reshape`, { captureId, id, outline }));
  }

  pick(point: ImagePoint): void {
    const nothing = text(
      'Nothing stands out there. Draw it with the polygon (P).',
      '该处未发现物料。可用多边形（P）手动绘制。',
    );
    const { partClassId } = this.state.get();
    this.#reshape(
      (captureId) =>
        partClassId
          ? save('parts.pick', { captureId, point, partClassId })
          : save('objects.pick', { captureId, point }),
      nothing,
    );
  }

  outline(prompt: Prompt, id?: number): void {
    const nothing = text(
      'Found no new piece there. Drag a box round it, or draw it with the polygon (P).',
      '该处未发现新的物料。可拖出矩形框住它，或用多边形（P）手动绘制。',
    );
    this.#reshape(async (captureId) => {
      const made = await save('objects.outline', { captureId, prompt, id });
      if (made?.length) this.prompted = { id: made[0], prompt };
      return made;
    }, nothing);
  }

  cut(pieces: Piece[], stroke: ImagePoint[]): void {
    const nothing = text(
      'The stroke parted nothing. Draw it right across an outline.',
      '没有切开任何轮廓。请让线条完全穿过轮廓。',
    );
    this.#reshape((captureId) => save(`${this.#shapes}.cut`, { captureId, ids: idsOf(pieces), stroke }), nothing);
  }

  /** The selection, or without one every piece. */
  split(): void {
    const all = this.hasSelection() ? undefined : idsOf(this.pieces.all);
    const nothing = text('Found no neck to split at. Cut by hand with X.', '未找到可拆分的粘连处。可按 X 手动切开。');
    this.#reshape((captureId, ids) => save('objects.split', { captureId, ids: all ?? ids }), nothing);
  }

  merge(): void {
    const nothing = this.onParts
      ? text('Select two or more parts of one class to merge.', '请选中同一类别的两个或更多局部区域再合并。')
      : text('Select two or more pieces to merge.', '请选中两个或更多物料再合并。');
    this.#reshape((captureId, ids) => save(`${this.#shapes}.merge`, { captureId, ids }), nothing);
  }

  delete(): void {
    this.#reshape((captureId, ids) => save(`${this.#shapes}.delete`, { captureId, ids }));
  }

  copy(): void {
    this.#clipboard = { captureId: this.place.captureId, ids: this.#selectedIds(), pasted: 0 };
  }

  /** In another picture, copies keep their place. */
  paste(): void {
    if (!this.#clipboard) return;
    const from = { captureId: this.#clipboard.captureId, ids: this.#clipboard.ids };
    const offset = from.captureId === this.place.captureId ? COPY_OFFSET * ++this.#clipboard.pasted : 0;
    const nothing = text('The copied outlines have been changed or deleted.', '所复制的轮廓已被修改或删除。');
    this.#reshape((captureId) => save('objects.paste', { captureId, from, offset }), nothing);
  }

  get #shapes(): 'parts' | 'objects' {
    return this.onParts ? 'parts' : 'objects';
  }

  #selectedIds(): number[] {
    return idsOf(this.selected());
  }

  /** Saves an edit of outlines and selects what it makes. If it makes nothing, `nothing` is said and the selection stays. */
  #reshape(edit: (captureId: number, selected: number[]) => Promise<number[] | undefined>, nothing?: Text): void {
    const work = async (): Promise<void> => {
      this.#reshaping = true;
      const made = await edit(this.place.captureId, this.#selectedIds());
      await this.reload();
      if (made?.length === 0 && nothing) notify(nothing);
      // Without the outline that could not be saved, a digit would label whatever was selected before.
      else this.set({ selection: new Set(made) });
    };
    const end = (): void => {
      this.#reshaping = false;
      this.set({});
    };
    this.change(
      () => work().finally(end),
      async () => {},
    );
  }
}
