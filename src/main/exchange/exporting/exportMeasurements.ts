import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileError } from '../../../shared/errors.ts';
import { LENGTH_POWERS } from '../../../shared/labeling.ts';
import type { Measurements } from '../../../shared/measurements.ts';
import { type TableName, tableNameOf } from '../../tables/registry.ts';
import { type Cell, writeTable } from '../../tables/writeTable.ts';
import type { JobContext } from '../../workspace/operation.ts';
import { TransferLog } from '../transferLog.ts';
import { attributeCells, type ExportSource, fieldCells } from './captureRows.ts';
import { markedFigures } from './exportParts.ts';
import type { ExportReport } from './exportSet.ts';

/** The power of length in each measurement's unit. */
const DIMENSIONS: Record<keyof Measurements, number> = { x: 1, y: 1, ...LENGTH_POWERS };
const NAMES = Object.keys(DIMENSIONS) as (keyof Measurements)[];

const rounded = (value: number): number => Math.round(value * 1e4) / 1e4;

/** One row for each object: sizes in pixels, and also in millimetres where a capture has a scale. */
export async function exportMeasurements(
  context: JobContext,
  project: ExportSource,
  kind: TableName,
  out: string,
): Promise<ExportReport> {
  const path = tableNameOf(out) === kind ? out : join(out, `measurements.${kind}`);
  if (existsSync(path))
    throw fileError(path, 'The file exists. Choose another name or folder.', '文件已存在。请另选名称或文件夹。');

  const { attributes, hasScale } = project;
  const metric = hasScale ? NAMES.filter((name) => DIMENSIONS[name] > 0) : [];
  const headed =
    (unit: string) =>
    (name: keyof Measurements): string =>
      name + ['', `_${unit}`, `_${unit}2`][DIMENSIONS[name]];
  const partColumns = ['share', 'count', 'length_px', ...(hasScale ? ['length_mm'] : [])];
  const counts = { images: 0, objects: 0 };

  function* rows(): Generator<Cell[]> {
    for (const capture of project.rows(context)) {
      const { name: file, lot, mmPerPixel, objects } = capture;
      const own = attributeCells(capture, attributes);
      counts.images++;
      const marked = project.partClasses.length > 0 ? markedFigures(project, capture) : [];
      for (const [place, { id, className = null, measurements, origin }] of objects.entries()) {
        const parts = project.partClasses.flatMap((_, kind) => {
          const { share = NaN, count = NaN, length = NaN } = marked[place]?.[kind] ?? {};
          const figures = [share, count, length, length * (mmPerPixel ?? NaN)].slice(0, partColumns.length);
          return figures.map((figure) => (Number.isNaN(figure) ? null : rounded(figure)));
        });
        if (origin !== 'frame') counts.objects++;
        const inMillimetres = metric.map(
          (name) => mmPerPixel && rounded(measurements[name] * mmPerPixel ** DIMENSIONS[name]),
        );
        yield [
          file,
          lot,
          id || null,
          className,
          ...fieldCells([objects[place]], project.fields),
          ...NAMES.map((name) => rounded(measurements[name])),
          ...inMillimetres,
          ...parts,
          ...own,
        ];
      }
    }
  }
  const columns = [
    'file',
    'lot',
    'object',
    'class',
    ...project.fields.map(({ name }) => name),
    ...NAMES.map(headed('px')),
    ...metric.map(headed('mm')),
    ...project.partClasses.flatMap(({ name }) => partColumns.map((column) => `${name}_${column}`)),
    ...attributes,
  ];
  await writeTable(path, { name: 'Measurements', columns, rows: rows() });
  return { out: path, ...counts, ...new TransferLog().account };
}
