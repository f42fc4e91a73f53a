import { statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { boundsOf, type Outline } from '../../../shared/geometry/outline.ts';
import { areaOf, isBox, mapPoints } from '../../../shared/geometry/polygon.ts';
import type { Subject } from '../../../shared/segmentation.ts';
import { text } from '../../../shared/text.ts';
import { parseInput } from '../../../shared/validation.ts';
import { regionOf } from '../../vision/outlines.ts';
import { overlapping, sharedArea } from '../../vision/overlapping.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import {
  COMPANION_FILE,
  type PictureLine,
  type ProjectLine,
  pictureLineSchema,
  projectLineSchema,
} from '../formats/companion.ts';
import type { AnnotatedShape, Item } from '../formats/format.ts';
import { parseJson } from '../formats/reading.ts';
import type { ImportSource } from './source.ts';

const REPLACED = text(
  'Pictures changed since LeafLab exported them, which lose their scale and authors',
  '导出后被改动、不再沿用原比例尺和标注人的图片',
);

/** What LeafLab wrote beside an export, with which an import gives back what the format could not hold. */
export class Companion {
  readonly project: ProjectLine;
  readonly #source: ImportSource;
  /** As text until they are needed, by the picture's name in the source. */
  readonly #lines = new Map<string, string>();
  readonly #captures = new Set<string>();

  /** Undefined if there is none, or it is damaged, which is reported. */
  static async of(source: ImportSource): Promise<Companion | undefined> {
    const file = source.files.find((name) => posix.basename(name) === COMPANION_FILE);
    const isOfAll = file && source.pictures.every((name) => name.startsWith(file.slice(0, -COMPANION_FILE.length)));
    if (!isOfAll) return undefined;
    try {
      return new Companion(source, file, new TextDecoder().decode(await source.bytes(file)));
    } catch (error) {
      source.log.skip(file, error);
      return undefined;
    }
  }

  constructor(source: ImportSource, file: string, content: string) {
    const [first, ...lines] = content.trim().split('\n');
    this.project = parseInput(projectLineSchema, parseJson(first));
    this.#source = source;
    for (const line of lines) {
      const picture = parseInput(pictureLineSchema, parseJson(line));
      this.#lines.set(posix.join(posix.dirname(file), picture.file).normalize('NFC'), line);
      this.#captures.add(`${picture.hash} ${picture.name}`);
    }
  }

  /** The item as it was before the export, but for what has been edited since. */
  restored(given: Item, subject: Subject): Item {
    const isOwnSubject = subject === this.project.subject;
    const item = isOwnSubject && subject === 'whole' ? withoutFrame(given) : given;
    const line = this.#lines.get(item.name.normalize('NFC'));
    if (!line) return item;
    const exported = pictureLineSchema.parse(JSON.parse(line));
    if (statSync(join(this.#source.root, item.name), { throwIfNoEntry: false })?.size !== exported.bytes) {
      this.#source.log.note(REPLACED);
      return item;
    }
    if (exported.isCutOut || (subject === 'whole') !== (this.project.subject === 'whole'))
      return { ...item, exported: { ...exported, state: 'open', partsDone: false } };
    return withWholeShapes(item, exported, subject);
  }

  /** The project's capture that a picture was exported from. It may have been renamed since. */
  captureOf(workspace: Workspace, projectId: number, { hash, name }: PictureLine): number | undefined {
    const sql = 'SELECT id, name FROM captures WHERE project_id = ? AND hash = ?';
    const copies = workspace.all<{ id: number; name: string }>(sql, projectId, hash);
    return (copies.find((one) => one.name === name) ?? copies.find((one) => !this.#captures.has(`${hash} ${one.name}`)))
      ?.id;
  }
}

/** A format in which only shapes have classes got a whole picture's as a box around it. */
function withoutFrame(item: Item): Item {
  const [frame, other] = item.shapes ?? [];
  const isFrame =
    frame && !other && isBox(frame.outline) && frame.outline[0][0].filter((value) => value < 0.001).length === 4;
  return isFrame ? { ...item, className: item.className ?? frame.className, shapes: undefined } : item;
}

/** Boxes are written in whole pixels. */
const BOX_ERROR = 1.01;
const AREA_ERROR = 0.5;

function withWholeShapes(item: Item, { shapes: known, ...picture }: PictureLine, subject: Subject): Item {
  const frame = item.frame === 'unit' ? { width: 1, height: 1 } : (item.frame ?? picture);
  const inPixels = (outline: Outline): Outline =>
    frame.width === picture.width
      ? outline
      : mapPoints(outline, (x, y) => [
          Math.round((1000 * x * picture.width) / frame.width) / 1000,
          Math.round((1000 * y * picture.height) / frame.height) / 1000,
        ]);
  const edgesOf = (outline: Outline): number[] => {
    const { x, y, width, height } = boundsOf(outline);
    return [Math.max(0, x), Math.max(0, y), Math.min(picture.width, x + width), Math.min(picture.height, y + height)];
  };
  const unmatched = Map.groupBy(
    known.filter(({ isWritten }) => isWritten).map((shape) => ({ shape, edges: edgesOf(shape.outline) })),
    ({ edges }) => Math.round(edges[0]),
  );
  let isEdited = false;

  function whole(drawn: AnnotatedShape): AnnotatedShape {
    const outline = inPixels(drawn.outline);
    const edges = edgesOf(outline);
    const near = [-1, 0, 1].flatMap((step) => unmatched.get(Math.round(edges[0]) + step) ?? []);
    const fitting = near.filter(
      (one) =>
        !one.shape.isPart === !drawn.isPart && one.edges.every((edge, at) => Math.abs(edge - edges[at]) <= BOX_ERROR),
    );
    const match = fitting.find(({ shape }) => shape.className === drawn.className) ?? fitting.at(0);
    if (!match) {
      isEdited = true;
      return { ...drawn, outline };
    }
    const peers = unmatched.get(Math.round(match.edges[0])) ?? [];
    peers.splice(peers.indexOf(match), 1);
    const { shape } = match;
    const isSame = isBox(outline) || Math.abs(areaOf(outline) - areaOf(shape.outline)) < AREA_ERROR;
    const values = Object.keys(drawn.values ?? {}).length > 0 || item.values ? drawn.values : shape.values;
    return {
      ...drawn,
      values,
      author: shape.author,
      ...(isSame ? { outline: shape.outline, origin: shape.origin } : { outline }),
    };
  }

  const [pieces, parts] = [item.shapes ?? [], item.parts ?? []].map((shapes) => shapes.map(whole));
  isEdited ||= [...unmatched.values()].some((left) => left.length > 0);
  const leftOut = known.filter(({ isWritten }) => !isWritten);
  // One that was left out may have been drawn again in the other tool.
  const redrawn =
    isEdited && leftOut.length > 0 ? overlapping(pieces.map(({ outline }) => regionOf(outline, picture))) : undefined;
  const absent = leftOut.filter(({ outline }) => {
    const region = redrawn && regionOf(outline, picture);
    return !region || sharedArea(region, redrawn(region)) < region.area / 2;
  });
  // Their class is their folder's, if they have any.
  const shapes: AnnotatedShape[] = [...pieces, ...absent.map(({ className, ...shape }) => shape)];
  const sharesClass =
    picture.author && pieces.length > 0 && shapes.every(({ className }) => className === picture.author?.className);
  return {
    ...item,
    frame: undefined,
    className: item.className ?? (sharesClass ? picture.author?.className : undefined),
    shapes: subject === 'whole' && shapes.length === 0 ? undefined : shapes,
    parts: item.parts && parts,
    exported: { ...picture, shapes: [], ...(isEdited && { state: 'open' }) },
  };
}
