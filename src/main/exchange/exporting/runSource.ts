import { text } from '../../../shared/text.ts';
import type { Basis } from '../../models/report.ts';
import { type LearnedPicture, learnedFrom, valuesOf } from '../../models/runPictures.ts';
import { getRun } from '../../models/runs.ts';
import { measure } from '../../vision/measure.ts';
import { regionOf } from '../../vision/outlines.ts';
import { getProject, type Project } from '../../workspace/projects.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { CaptureRow, ExportSource } from './captureRows.ts';

type RowObject = CaptureRow['objects'][number];

/** The number that a run learned, unless that is one of its fields. */
const attributeOf = ({ target, field }: Basis): string | null => (field ? null : target);

function rowOf(basis: Basis, picture: LearnedPicture): CaptureRow {
  const { samples, outlined, name, hash, lot, width, height, mmPerPixel } = picture;
  const objectOf = (object: Pick<RowObject, 'id' | 'outline' | 'className' | 'values'>): RowObject => ({
    ...object,
    origin: basis.subject === 'whole' ? 'frame' : 'imported',
    classId: null,
    labelSource: null,
    // Only a table of measurements needs them.
    get measurements() {
      return measure(regionOf(object.outline, picture));
    },
  });
  const labelled = samples.map(({ objectId: id, outline, target, fields }) => {
    const className = target === null || basis.target !== null ? undefined : basis.classes[target].name;
    return objectOf({ id, outline: JSON.parse(outline), className, values: valuesOf(basis, { fields }) });
  });
  const [attribute, number] = [attributeOf(basis), samples[0]?.target ?? null];
  return {
    ...{ name, hash, lot, width, height, mmPerPixel, classId: null, operatorId: null, takenAt: null },
    state: outlined?.state ?? 'open',
    partsDone: outlined?.partsDone ?? false,
    attributes: attribute === null || number === null ? {} : { [attribute]: number },
    objects: [...labelled, ...(outlined?.pieces ?? []).map((outline) => objectOf({ id: 0, outline, values: {} }))],
    parts: (outlined?.parts ?? []).map(({ outline, kind }) => ({
      outline,
      partClassId: basis.partClasses?.[kind]?.id ?? 0,
    })),
  };
}

/** A project as one of its runs saw it. */
export function runSource(workspace: Workspace, runId: number): ExportSource {
  const project = getProject(workspace, getRun(workspace, runId).projectId);
  const { basis, pictures } = learnedFrom(workspace, runId);
  const { subject, segmentation, ordered, fields = [], partClasses = [] } = basis;
  const asClasses = (classes: Basis['classes']): Project['classes'] =>
    classes.map((then) => {
      const eject = project.classes.some(({ id, eject }) => id === then.id && eject);
      return { ...then, key: null, archived: false, eject };
    });
  const attribute = attributeOf(basis);
  return {
    ...{ ...project, subject, segmentation, ordered, partClasses },
    classes: asClasses(basis.classes),
    fields: fields.map(({ id, name, kind, values }) => ({ id, name, kind, classes: asClasses(values) })),
    attributes: attribute === null ? [] : [attribute],
    hasScale: pictures.some(({ mmPerPixel }) => mmPerPixel),
    knowsAuthors: false,
    *rows(task) {
      for (const [done, picture] of pictures.entries()) {
        task.signal.throwIfAborted();
        task.report({ stage: text('Exporting', '正在导出'), done, total: pictures.length });
        yield rowOf(basis, picture);
      }
    },
  };
}
