import { segmentationSchema } from '../../../shared/segmentation.ts';
import { type Text, text } from '../../../shared/text.ts';
import { operatorName } from '../../workspace/operators.ts';
import type { Project } from '../../workspace/projects.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { type Author, COMPANION_FILE, type PictureLine, type ProjectLine } from '../formats/companion.ts';
import type { AnnotatedShape, ExportCapture, Format } from '../formats/format.ts';
import type { ExportSource } from './captureRows.ts';

export const CANNOT_CARRY: Text[] = [
  text(
    `The format has no place for the subject, scales, eject flags, who labelled, or outlines that it leaves out or simplifies. They are in ${COMPANION_FILE}, which only LeafLab reads: keep it in the folder.`,
    `此格式无法保存拍摄对象、比例尺、剔除标记、标注人，以及被略去或简化的轮廓。这些内容存于 ${COMPANION_FILE}，仅 LeafLab 可读，请保留在文件夹中。`,
  ),
  text(
    'Calibrations, cubes, the lots’ details, the finder, models, specifications and reports are left out. Export the project to carry everything.',
    '标定、高光谱数据、批次详情、查找器、模型、质量标准和报告均未导出。如需完整迁移，请导出项目。',
  ),
];

export function projectLine(project: Project, { holdsShapes }: Format): ProjectLine {
  const { subject, ordered, simulated, segmentation, ejection } = project;
  return {
    ...{ subject, ordered, simulated, segmentation, ejection },
    // Loose pieces are cut out, on black, where there is no room for outlines.
    ...(subject === 'many' && !holdsShapes && { subject: 'single', segmentation: segmentationSchema.parse({}) }),
    classes: project.classes.map(({ name, colour, eject }) => ({ name, colour, eject })),
    parts: project.partClasses.map(({ name }) => name),
    fields: project.fields.map(({ name, kind, classes }) => ({
      name,
      kind,
      values: classes.flatMap((value) => (value.name ? { name: value.name } : [])),
    })),
  };
}

function authorOf(
  workspace: Workspace,
  { id, className }: Pick<AnnotatedShape, 'className'> & { id?: number } = {},
): Author | undefined {
  const sql = `SELECT ? AS className, ifnull(label_source, 'import') AS source, name AS by, labelled_at AS at
               FROM objects LEFT JOIN operators ON operators.id = labelled_by WHERE objects.id = ?`;
  return id && className ? workspace.get(sql, className, id) : undefined;
}

/** @param written How many of its shapes the format took. */
export function pictureLine(
  workspace: Workspace,
  { subject, knowsAuthors }: ExportSource,
  { holdsShapes }: Format,
  { file, sample, written }: { file: string; sample: ExportCapture; written: number },
): PictureLine {
  const { capture, bytes, width, height, shapes } = sample;
  const { name, hash, mmPerPixel, takenAt, state, partsDone, operatorId, classId, objects } = capture;
  const isCutOut = !holdsShapes && (subject === 'many' || objects.length > 1);
  const by = operatorName(workspace, operatorId);
  const sharesClass = subject !== 'many' || (classId !== null && objects.every((object) => object.classId === classId));
  return {
    ...{ file, bytes: bytes.length, width, height, name, hash, isCutOut, mmPerPixel, by, takenAt, state, partsDone },
    author:
      knowsAuthors && (isCutOut || sharesClass) ? authorOf(workspace, isCutOut ? shapes[0] : objects[0]) : undefined,
    shapes: (isCutOut ? [] : shapes).map((shape) => {
      const { outline, className, isPart, values, origin } = shape;
      const isWritten = holdsShapes && (className !== undefined || written >= shapes.length);
      return {
        outline,
        className,
        isPart,
        values,
        origin: origin === 'frame' ? undefined : origin,
        author: knowsAuthors ? authorOf(workspace, shape) : undefined,
        isWritten,
      };
    }),
  };
}
