// What a project's package carries, and what stays. A test holds both lists to the schema, column by column.
import { z } from 'zod';
import { ejectionSchema } from '../../../shared/line/ejection.ts';
import { learnedFinderSchema, segmentationSchema } from '../../../shared/segmentation.ts';
import { TEMPLATE_NAMES } from '../../../shared/templates.ts';
import { text } from '../../../shared/text.ts';
import * as is from './checks.ts';
import * as fit from './fitting.ts';
import type { RowFacet, Rule } from './rule.ts';

const each = (columns: string, kind?: RowFacet['kind']): RowFacet[] =>
  columns.split(' ').map((column) => ({ columns: [column], kind }));
const LABEL_DETAILS = ['label_source', 'label_detail', 'labelled_by', 'labelled_at', 'confirmed'];
const OUTSIDE_BIN = { where: () => 'deleted_at IS NULL', hasBin: true };

const termsIn = (column: string): Rule['refers'] => ({
  [`${column}.limits.*.classes.*`]: 'classes',
  [`${column}.limits.*.field`]: 'fields',
  [`${column}.limits.*.values.*`]: 'classes',
  [`${column}.limits.*.part`]: 'part_classes',
});

/** In the order of merging. */
export const CARRIED: Record<string, Rule> = {
  operators: {
    title: text('People', '人员'),
    key: 'id',
    alike: ['name'],
    name: { column: 'name', among: [] },
    fixed: '',
    facets: each('name'),
    // A name for their work to bear, until someone adds the person here. Those who work here keep their names.
    stays: { role: 'taster', removed_at: '' },
    checks: { name: is.name },
    refuses: (_, ours) => ours.removed_at === null,
  },
  suppliers: {
    title: text('Suppliers', '供应商'),
    key: 'id',
    alike: ['name'],
    name: { column: 'name', among: [] },
    fixed: '',
    facets: each('name'),
    checks: { name: is.name },
  },
  lots: {
    title: text('Lots', '批次'),
    key: 'id',
    alike: ['code'],
    name: { column: 'code', among: [] },
    fixed: 'created_at',
    facets: [...each('code supplier_id variety origin harvest weight_kg'), ...each('attributes', 'keys')],
    checks: { code: is.name, attributes: is.attributes },
  },
  calibrations: {
    title: text('Calibrations', '标定'),
    key: 'id',
    alike: ['created_at', 'steps'],
    fixed: 'steps operator_id created_at',
    checks: { steps: is.json(z.record(z.string(), is.anObject)) },
  },
  originals: { alike: ['hash'], fixed: 'hash bytes', checks: { hash: is.hash } },
  stored_samples: {
    alike: ['key'],
    fixed: 'key picture width height mm_per_pixel outline',
    refers: { picture: 'originals' },
    checks: { picture: is.hash, width: is.counted, height: is.counted, mm_per_pixel: is.scale, outline: is.outline },
  },

  projects: {
    title: text('Project settings', '项目设置'),
    key: 'id',
    alike: [],
    name: { column: 'name', among: ['deleted_at'] },
    fixed: 'uid subject template simulated created_at',
    facets: [
      ...each('name segmentation ordered'),
      { columns: ['ejection'], needsEngineer: true },
      { columns: ['confirmed_at'], details: ['confirmed_by'] },
    ],
    stays: { deleted_at: null },
    checks: {
      name: is.name,
      template: z.enum(TEMPLATE_NAMES),
      segmentation: is.json(segmentationSchema),
      ejection: is.json(ejectionSchema),
    },
    find: fit.findProject,
    adapt: fit.project,
  },
  fields: {
    title: text('Label fields', '标注项'),
    owner: 'project_id',
    key: 'id',
    alike: ['project_id', 'name', 'kind', 'deleted_at'],
    name: { column: 'name', among: ['project_id', 'deleted_at'] },
    fixed: 'kind grade_part',
    facets: [...each('name deleted_at'), ...each('position', 'minor')],
    checks: { name: is.name },
  },
  classes: {
    title: text('Classes', '类别'),
    owner: 'project_id',
    key: 'id',
    alike: ['project_id', 'field_id', 'name'],
    name: { column: 'name', among: ['project_id', 'field_id'] },
    fixed: 'field_id code',
    facets: [
      { columns: ['name', 'deleted_name'] },
      { columns: ['archived'], details: ['key'] },
      ...each('eject'),
      ...each('colour position', 'minor'),
    ],
    checks: { colour: is.colour },
    order: 'position, id',
    adapt: fit.labelClass,
    refuses: fit.deletesClassInUse,
  },
  leaf_ranges: { owner: 'id', key: 'id', alike: ['id'], fixed: '', facets: [{ columns: ['first', 'last'] }] },
  part_classes: {
    title: text('Classes of part', '局部区域类别'),
    owner: 'project_id',
    key: 'id',
    alike: ['project_id', 'name', 'deleted_at'],
    name: { column: 'name', among: ['project_id', 'deleted_at'] },
    fixed: '',
    facets: [...each('name deleted_at'), ...each('colour', 'minor')],
    checks: { name: is.name, colour: is.colour },
    refuses: fit.deletesPartClassInUse,
  },
  finders: {
    title: text('Finders', '查找器'),
    owner: 'project_id',
    key: 'project_id',
    alike: ['project_id'],
    fixed: '',
    facets: [{ columns: ['key'], details: ['threshold', 'report', 'settings', 'model'] }],
    checks: { report: is.json(is.anObject), settings: is.json(learnedFinderSchema).nullable() },
    unsound: '(settings IS NULL) != (model IS NULL)',
  },

  cube_files: {
    where: (from) => `picture IN (SELECT hash ${from('captures')} UNION SELECT picture ${from('stored_samples')})`,
    alike: ['picture', 'role'],
    fixed: 'picture role header data',
  },
  captures: {
    title: text('Pictures', '图片'),
    owner: 'project_id',
    ...OUTSIDE_BIN,
    key: 'id',
    alike: ['project_id', 'hash', 'name'],
    name: { column: 'name', among: ['project_id', 'hash'] },
    fixed: 'name kind hash raw_hash width height operator_id source taken_at created_at',
    facets: [
      ...each('lot_id mm_per_pixel settings'),
      ...each('attributes', 'keys'),
      ...each('class_id state parts_done deleted_at', 'minor'),
    ],
    refers: { 'settings.calibration.id': 'calibrations' },
    checks: {
      name: is.name,
      width: is.counted,
      height: is.counted,
      mm_per_pixel: is.scale,
      settings: is.json(is.anObject),
      attributes: is.attributes,
    },
    find: fit.findCapture,
    after: fit.settleCapture,
  },
  objects: {
    title: text('Pieces', '物料'),
    owner: 'capture_id',
    isOutlined: true,
    key: 'id',
    alike: [],
    fixed: 'project_id origin outline measurements suggested_class_id confidence',
    facets: [
      { columns: ['class_id'], details: LABEL_DETAILS, kind: 'label' },
      { columns: ['deleted_at'], details: ['dismissed_at'] },
    ],
    checks: { outline: is.outline, measurements: is.measurements },
    adapt: fit.label,
  },
  field_labels: {
    owner: 'object_id',
    key: 'id',
    alike: ['object_id', 'field_id'],
    fixed: 'field_id capture_id',
    facets: [{ columns: ['class_id', 'number'], details: LABEL_DETAILS, kind: 'label' }],
    find: (merge, theirs) => merge.alike('field_labels', theirs)[0],
    adapt: fit.label,
    // Windows learn of a label only from an update.
    after: ({ workspace }, id) => workspace.run('UPDATE field_labels SET confirmed = confirmed WHERE id = ?', id),
  },
  parts: {
    title: text('Parts', '局部区域'),
    owner: 'capture_id',
    isOutlined: true,
    key: 'id',
    alike: [],
    fixed: 'part_class_id outline',
    facets: each('deleted_at'),
    checks: { outline: is.outline },
    adapt: fit.unlessDeleted('part_classes', 'part_class_id'),
  },
  overrules: {
    owner: 'capture_id',
    key: 'id',
    alike: ['capture_id', 'x', 'y', 'made_at'],
    fixed: 'x y class_id operator_id made_at',
  },

  runs: {
    title: text('Models', '模型列表'),
    owner: 'project_id',
    ...OUTSIDE_BIN,
    key: 'id',
    alike: ['project_id', 'created_at', 'manifest'],
    fixed: 'version plan comparison operator_id created_at evaluation basis manifest report',
    stays: { deleted_at: null },
    refers: {
      'basis.classes.*.id': 'classes',
      'basis.field': 'fields',
      'basis.fields.*.id': 'fields',
      'basis.fields.*.values.*.id': 'classes',
      'basis.partClasses.*.id': 'part_classes',
    },
    checks: is.RUN,
    unsound: "version = 0 OR json_array_length(basis, '$.classes') != json_array_length(manifest, '$.classes')",
    order: 'abs(version), version DESC',
    adapt: fit.run,
  },
  run_samples: {
    owner: 'run_id',
    alike: ['run_id', 'position'],
    fixed: 'position object_id capture_id lot target outputs sample_key fields field_answers fields_only',
    refers: { object_id: 'objects', capture_id: 'captures' },
    checks: { outputs: is.numbers, fields: is.numbers, field_answers: is.numbers },
    adapt: fit.runSample,
  },
  run_pictures: {
    owner: 'run_id',
    alike: ['run_id', 'position'],
    fixed: 'position capture_id hash name lot width height mm_per_pixel outlined',
    refers: { capture_id: 'captures' },
    checks: { name: is.name, width: is.counted, height: is.counted, mm_per_pixel: is.scale, outlined: is.outlined },
  },
  run_files: { owner: 'run_id', alike: ['run_id', 'name'], fixed: 'name bytes' },
  methods: {
    title: text('Releases', '已发布的方法'),
    owner: 'project_id',
    key: 'id',
    alike: ['run_id', 'released_at'],
    fixed: 'version run_id correction operator_id released_at',
    stays: { arrived: 1 },
    needsEngineer: true,
    checks: { version: is.counted, correction: is.correction },
    order: 'version',
    adapt: fit.method,
  },

  specifications: {
    title: text('Specifications', '质量标准'),
    owner: 'project_id',
    key: 'id',
    alike: ['project_id', 'name'],
    name: { column: 'name', among: ['project_id'] },
    fixed: '',
    facets: [...each('name'), { columns: ['terms'], needsEngineer: true }],
    refers: termsIn('terms'),
    checks: { name: is.name, terms: is.terms },
  },
  lot_specifications: {
    title: text('Choices of a lot’s specification', '批次所用的质量标准'),
    owner: 'project_id',
    key: 'id',
    alike: ['project_id', 'lot_id'],
    fixed: 'lot_id',
    facets: [{ columns: ['specification_id', 'from_file'] }],
    refers: termsIn('from_file'),
    checks: { from_file: is.specificationFile },
    find: (merge, theirs) => merge.alike('lot_specifications', theirs)[0],
    // A choice alone does not bring back a lot that was deleted here.
    needs: 'lot_id',
  },
  report_pictures: {
    where: (from) => `hash IN (SELECT value ->> 'hash'
      FROM (SELECT content ${from('report_revisions')}), json_each(content, '$.findings.pictures'))`,
    alike: ['hash'],
    fixed: 'hash',
  },
  reports: {
    title: text('Reports', '报告'),
    owner: 'project_id',
    key: 'id',
    alike: [],
    fixed: 'year serial namesake lot_id day revision verdict simulated headline aside',
    stays: { arrived: 1 },
    refers: { project_id: 'projects' },
    checks: { year: is.counted, serial: is.counted, revision: is.counted },
    unsound: `(1, revision, revision) IS NOT
      (SELECT min(r.revision), max(r.revision), count(*) FROM report_revisions r WHERE report_id = reports.id)`,
    find: fit.findReport,
    adapt: fit.report,
    after: fit.settleReport,
  },
  report_revisions: {
    owner: 'report_id',
    alike: ['report_id', 'revision'],
    fixed: 'revision issued_at operator_id reason content method_id',
    refers: { method_id: 'methods' },
    checks: { content: is.reportContent },
    adapt: fit.revision,
  },
};

/** Every other table, under the reason why it stays. */
export const STAYING = {
  secret: 'passwords sign_ins',
  'worked out again': `capture_tallies picture_tallies object_revisions judged_portions lot_opinions report_figures
    used_numbers`,
  'this workspace’s own past': 'edits changes moves moved_captures label_conflicts logbook',
  'this computer and its devices': `settings saved_recipes station_profiles project_profiles drift_checks watched_files
    sorters deployments`,
  'the panel’s, whose results are in the lots and labels': `schemes tastings seats samples cups scores entry_marks
    corrections pending_results tasting_notes`,
};
