import { type Field, type FieldValue, LARGEST_NUMBER, MOST_FIELDS, MOST_VALUES } from '../../../shared/fields.ts';
import { findByName, nameKey } from '../../../shared/names.ts';
import { nameSchema } from '../../../shared/schemas.ts';
import { type Text, text } from '../../../shared/text.ts';
import { fillFieldLabel } from '../../store/fieldLabels.ts';
import { listObjects } from '../../store/objects.ts';
import { isMissing, numberIn } from '../../tables/numbers.ts';
import { addClass } from '../../workspace/classes.ts';
import { addField, getField, isReserved, listFields, type NewField } from '../../workspace/fields.ts';
import type { Context } from '../../workspace/operation.ts';
import type { Item, Written } from '../formats/format.ts';
import type { TransferLog } from '../transferLog.ts';
import { inferField, inOwnOrder, isBlank, splitUnit, valueName } from './fieldKinds.ts';
import type { Prepared } from './readers.ts';

interface Offer {
  objectId: number;
  captureId: number;
  written: string;
  /** The file that it came from. */
  detail: string;
}

/** The kind of a new field is judged from this many values, or at the end from all. */
const ENOUGH = 10_000;

const KEPT = text(
  'Values left out, where a piece already has another in that field',
  '物料在该标注项中已有其他值、未导入的值',
);
const NO_PIECE = text(
  'Pictures with values for fields, but no piece to bear them',
  '有标注项的值、但没有物料可标注的图片',
);
const noField = (name: string): Text =>
  text(
    `Values of "${name}" left out: it is free text, or cannot be a field here`,
    `未导入的“${name}”值（属自由文本，或不能作为本项目的标注项）`,
  );
const unfit = (name: string, written: string): Text =>
  text(`"${written}" is not a value that "${name}" can take.`, `“${written}”不能作为“${name}”的值。`);

/** Gives imported objects the values that a table or their shapes' attributes offer. It overwrites nothing. */
export class FieldRecorder {
  readonly #context: Context;
  readonly #log: TransferLog;
  readonly #declared: NewField[];
  /** By the key of their field's name. */
  readonly #waiting = new Map<string, { name: string; offers: Offer[] }>();
  /** How many values each field gained, by its id. */
  readonly #gained = new Map<number, number>();

  /** @param declared The fields that the table or the annotations describe, as far as they have been read. */
  constructor(context: Context, declared: NewField[], log: TransferLog) {
    this.#context = context;
    this.#declared = declared;
    this.#log = log;
  }

  /** A table speaks for every piece of its picture. A shape is known by its outline, also when it was here before. */
  offer(captureId: number, item: Item, objects: Prepared['objects']): void {
    const shapes = objects.filter(({ values = {} }) => Object.keys(values).length > 0);
    const hasOwn = Object.keys(item.values?.written ?? {}).length > 0;
    if (!hasOwn && shapes.length === 0) return;
    const byOutline = new Map(shapes.map(({ outline, values }) => [JSON.stringify(outline), values]));
    const stored = listObjects(this.#context.workspace, captureId);
    if (stored.length === 0) this.#log.note(NO_PIECE);
    for (const { id: objectId, outline } of stored) {
      const own = byOutline.get(JSON.stringify(outline));
      if (own) this.#hold(own, { objectId, captureId, detail: item.annotation ?? item.name });
      if (item.values) this.#hold(item.values.written, { objectId, captureId, detail: item.values.file });
    }
  }

  /** Writes the values whose field is known, and at the end all. */
  write(projectId: number, isEnd: boolean): void {
    for (const [key, { name, offers }] of this.#waiting) {
      const known = findByName(listFields(this.#context.workspace, projectId), name);
      const declared = findByName(this.#declared, name);
      if (!known && !declared && !isEnd && offers.length < ENOUGH) continue;
      this.#waiting.delete(key);
      // Tools write a box that nobody ticked on every shape.
      if (!known && offers.every(({ written }) => written === 'false') && isEnd) continue;
      const field =
        known ??
        this.#make(
          projectId,
          declared ??
            inferField(
              name,
              offers.map(({ written }) => written),
            ),
        );
      if (field && !field.byClass) this.#fill(projectId, field, offers);
      else this.#log.note(noField(name), offers.length);
    }
  }

  /** The fields that it filled, in the project's order. */
  report(projectId: number): { name: string; kind: Field['kind']; count: number }[] {
    return listFields(this.#context.workspace, projectId).flatMap(({ id, name, kind }) => {
      const count = this.#gained.get(id);
      return count ? { name, kind, count } : [];
    });
  }

  #hold(values: Written, place: Omit<Offer, 'written'>): void {
    for (const [name, written] of Object.entries(values)) {
      if (isBlank(written)) continue;
      const waiting = this.#waiting.get(nameKey(name)) ?? { name, offers: [] };
      this.#waiting.set(nameKey(name), waiting);
      waiting.offers.push({ ...place, written });
    }
  }

  #make(projectId: number, draft: NewField): Field | undefined {
    const { workspace } = this.#context;
    const isFit =
      [draft, ...draft.values].every(({ name }) => nameSchema.safeParse(name).success) &&
      draft.values.length <= MOST_VALUES;
    if (!isFit || isReserved(draft.name) || listFields(workspace, projectId).length >= MOST_FIELDS) return undefined;
    return getField(
      workspace,
      projectId,
      addField(workspace, projectId, { ...draft, name: nameSchema.parse(draft.name) }),
    );
  }

  #fill(projectId: number, field: Field, offers: Offer[]): void {
    const { workspace, operatorId } = this.#context;
    for (const [written, alike] of Map.groupBy(offers, (offer) => offer.written)) {
      if (field.kind === 'number' && isMissing(written)) continue;
      const value =
        field.kind === 'number' ? numberFor(field, written) : this.#choiceFor(projectId, field.id, valueName(written));
      if (!value) {
        this.#log.skip(alike[0].detail, unfit(field.name, written.slice(0, 40)));
        continue;
      }
      for (const { objectId, captureId, detail } of alike) {
        const outcome = fillFieldLabel(
          workspace,
          { objectId, captureId, fieldId: field.id },
          { ...value, source: 'import', detail, operatorId },
        );
        if (outcome === 'filled') this.#gained.set(field.id, (this.#gained.get(field.id) ?? 0) + 1);
        if (outcome === 'differs') this.#log.note(KEPT);
      }
    }
  }

  /** A new value goes to its place in a scale that is still in its own order, and otherwise to the end. */
  #choiceFor(projectId: number, fieldId: number, name: string): FieldValue | undefined {
    const { workspace } = this.#context;
    const { kind, classes } = getField(workspace, projectId, fieldId);
    const known = findByName(classes, name) ?? classes.find((one) => valueName(one.name) === name);
    if (known) return known.archived ? undefined : { classId: known.id };
    if (classes.length >= MOST_VALUES || !nameSchema.safeParse(name).success) return undefined;
    const classId = addClass(workspace, projectId, { name, fieldId });
    const order = kind === 'ordered' ? inOwnOrder([...classes.map((one) => one.name), name]) : undefined;
    if (order?.filter((other) => other !== name).every((other, at) => other === classes[at].name)) {
      for (const [position, other] of order.entries())
        workspace.run('UPDATE classes SET position = ? WHERE field_id = ? AND name = ?', position, fieldId, other);
    }
    return { classId };
  }
}

function numberFor({ classes }: Field, written: string): FieldValue | undefined {
  const number = numberIn(splitUnit(written)[0]);
  return number !== undefined && Math.abs(number) <= LARGEST_NUMBER ? { classId: classes[0].id, number } : undefined;
}
