import type { Outline } from '../../../shared/geometry/outline.ts';
import { type Text, text } from '../../../shared/text.ts';
import { call } from '../../api/client.ts';
import { notify } from '../../components/notices.ts';
import { createStore } from '../../components/store.ts';
import { agreeWith } from '../agree.ts';
import type { Touch } from '../canvas/hand.ts';
import type { Piece, Pieces } from '../canvas/pieces.ts';
import { TOOLS, type ToolKind } from '../canvas/tools/registry.ts';
import type { Pointer, Surface, Tool } from '../canvas/tools/tool.ts';
import type { ImagePoint } from '../canvas/viewport.ts';
import { inTurn } from '../saves.ts';
import { type Opened, reopen } from './opened.ts';

interface State {
  kind: ToolKind;
  selection: ReadonlySet<number>;
  hidden: boolean;
  brightness: number;
  contrast: number;
  /** The segmentation settings are open. */
  tuning: boolean;
}

interface Place {
  projectId: number;
  captureId: number;
}

/** How far a copy lies from its original, in the picture's pixels. */
const COPY_OFFSET = 12;

const idsOf = (pieces: readonly Piece[]): number[] => pieces.map(({ id }) => id);

/** The selection and the tool in hand, and every edit that they make to the capture on show. */
export class Editor implements Surface {
  readonly state = createStore<State>({
    kind: TOOLS.select,
    selection: new Set(),
    hidden: false,
    brightness: 1,
    contrast: 1,
    tuning: false,
  });
  /** Set at every touch, so it is also the signal to redraw the gesture. */
  readonly hover = createStore<{ piece?: Piece }>({});
  opened: Opened;
  tool: Tool = TOOLS.select.start(this);
  /** The objects that an edit still under way will make: a digit straight after drawing is meant for them. */
  #awaited: Promise<number[]> | undefined;
  #clipboard: { captureId: number; ids: Promise<number[]>; pasted: number } | undefined;

  constructor(opened: Opened) {
    this.opened = opened;
  }

  get pieces(): Pieces {
    return this.opened.pieces;
  }

  get reshaping(): boolean {
    return this.#awaited !== undefined;
  }

  get place(): Place {
    return { projectId: this.opened.capture.projectId, captureId: this.opened.capture.id };
  }

  set(change: Partial<State>): void {
    this.state.set({ ...this.state.get(), ...change });
  }

  /** A gesture or selection never outlives its picture. */
  load(opened: Opened): void {
    const another = opened.capture.id !== this.opened.capture.id;
    this.opened = opened;
    if (another) this.take(this.state.get().kind);
    if (another) this.select([]);
    else this.set({});
    this.hover.set({ piece: this.pieces.among([this.hover.get().piece?.id ?? 0]).at(0) });
  }

  take(kind: ToolKind): void {
    this.tool = kind.start(this);
    this.set({ kind });
  }

  touch(touch: Touch, pointer: Pointer): void {
    if (touch !== 'leave') this.tool[touch](pointer);
    const hovers = touch !== 'leave' && !this.tool.busy() && !this.state.get().hidden;
    this.hover.set({ piece: hovers ? this.pieces.at(pointer.at, pointer.reach) : undefined });
  }

  selected(): Piece[] {
    return this.pieces.among(this.state.get().selection);
  }

  hasSelection(): boolean {
    return this.reshaping || this.selected().length > 0;
  }

  select(pieces: readonly Piece[]): void {
    this.#awaited = undefined;
    this.set({ selection: new Set(idsOf(pieces)) });
  }

  /** The selection, or without one the piece under the pointer. */
  label(classId: number | null): void {
    const { piece } = this.hover.get();
    if (!this.hasSelection() && !piece) {
      notify(text('Select or point at pieces first.', '请先选中物料，或将指针移到物料上。'));
      return;
    }
    const ids = this.hasSelection() || !piece ? this.#targets() : [piece.id];
    const { place } = this;
    void inTurn(async () => call('objects.label', { ...place, ids: await ids, classId }));
  }

  /** Accepts the selection's suggestions, and keeps its disputed labels as they are. */
  agree(): void {
    const guessed = this.selected().flatMap(({ id }) => this.opened.facts.get(id) ?? []);
    agreeWith(this.place, guessed);
  }

  draw(outline: Outline): void {
    this.#reshape(({ captureId }) => call('objects.draw', { captureId, outline }));
  }

  reshape(outline: Outline): void {
    this.#reshape(({ captureId }, [id]) => call('objects.reshape', { captureId, id, outline }));
  }

  pick(point: ImagePoint): void {
    const nothing = text(
      'Nothing stands out there. Draw it with the polygon (P).',
      '该处未发现物料。可用多边形（P）手动绘制。',
    );
    this.#reshape(({ captureId }) => call('objects.pick', { captureId, point }), nothing);
  }

  cut(pieces: Piece[], stroke: ImagePoint[]): void {
    const nothing = text(
      'The stroke parted nothing. Draw it right across a piece.',
      '没有切开任何物料。请让线条完全穿过物料。',
    );
    this.#reshape(({ captureId }) => call('objects.cut', { captureId, ids: idsOf(pieces), stroke }), nothing);
  }

  /** The selection, or without one every piece. */
  split(): void {
    const all = this.hasSelection() ? undefined : idsOf(this.pieces.all);
    const nothing = text('Found no neck to split at. Cut by hand with X.', '未找到可拆分的粘连处。可按 X 手动切开。');
    this.#reshape(({ captureId }, ids) => call('objects.split', { captureId, ids: all ?? ids }), nothing);
  }

  merge(): void {
    const nothing = text('Select two or more pieces to merge.', '请选中两个或更多物料再合并。');
    this.#reshape(({ captureId }, ids) => call('objects.merge', { captureId, ids }), nothing);
  }

  delete(): void {
    this.#reshape(({ captureId }, ids) => call('objects.delete', { captureId, ids }));
  }

  copy(): void {
    this.#clipboard = { captureId: this.place.captureId, ids: this.#targets(), pasted: 0 };
  }

  /** In another picture, copies keep their place. */
  paste(): void {
    const copied = this.#clipboard;
    if (!copied) return;
    const offset = copied.captureId === this.place.captureId ? COPY_OFFSET * ++copied.pasted : 0;
    this.#reshape(async ({ captureId }) =>
      call('objects.paste', { captureId, from: { captureId: copied.captureId, ids: await copied.ids }, offset }),
    );
  }

  #targets(): Promise<number[]> {
    return this.#awaited ?? Promise.resolve([...this.state.get().selection]);
  }

  /** Saves an edit of outlines and selects what it makes. `nothing` is said if it makes nothing. */
  #reshape(edit: (place: Place, selected: number[]) => Promise<number[]>, nothing?: Text): void {
    const [place, targets] = [this.place, this.#targets()];
    const awaited = inTurn(async () => {
      const made = await edit(place, await targets);
      if (made.length === 0 && nothing) notify(nothing);
      return made;
    }).then(async (made = []) => {
      if (this.#awaited === awaited) await this.#reload(place);
      if (this.#awaited !== awaited) return made;
      this.#awaited = undefined;
      this.set({ selection: new Set(made) });
      return made;
    });
    this.#awaited = awaited;
  }

  /** Sooner than React would, so that the next key already finds the new pieces. */
  async #reload({ projectId, captureId }: Place): Promise<void> {
    const opened = await reopen(projectId, captureId);
    if (opened?.capture.id === this.place.captureId) this.load(opened);
  }
}
