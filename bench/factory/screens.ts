import type { OperationName } from '../../src/main/api/operations.ts';

/** Its name in the results, the operation and its input. */
export type ScreenRequest = readonly [title: string, name: OperationName, input: object];

const projectId = 1;
const project = { projectId };
const run = { runId: 1 };
/** Ids in a generated workspace: values of the first two fields, and the one class of its number field. */
const [slight, severe, mouldy, mass] = [6, 8, 11, 21];
const range = (first: number, length: number): number[] => Array.from({ length }, (_, at) => first + at);

/** What each screen asks as it opens, scrolls and filters, and again after every change, in a generated workspace. */
export function screenRequests(captures: number): Record<string, ScreenRequest[]> {
  const [middle, lotId] = [captures / 2, Math.ceil(captures / 100)];
  const captureId = middle + 1;
  const find = (title: string, filter: object): ScreenRequest => [
    title,
    'captures.find',
    { projectId, limit: 1000, ...filter },
  ];
  const arrange = (title: string, how: object): ScreenRequest => [
    title,
    'wall.arrange',
    { projectId, limit: 1000, ...how },
  ];
  const plain = (name: OperationName, input: object = project): ScreenRequest => [name, name, input];
  return {
    shell: [plain('projects.list', {}), plain('operators.list', {}), plain('preferences.get', {})],
    library: [
      find('all', {}),
      find('scrolled', { limit: 8192 }),
      find('common word', { search: 'img' }),
      find('one name', { search: `img_${String(captureId).padStart(6, '0')}` }),
      find('two characters', { search: '夜班' }),
      find('two characters that nothing has', { search: 'qq' }),
      find('lot', { lotId }),
      find('no lot', { lotId: null }),
      find('common class', { classId: 1 }),
      find('rare class', { classId: 4 }),
      find('common value', { classId: slight }),
      find('rare value', { classId: severe }),
      find('word and value', { search: 'line-2', classId: slight }),
      find('unlabelled', { classId: null }),
      ...['open', 'done', 'empty', 'twins', 'bin'].map((show) => find(show, { show })),
      find('word, class and state', { search: 'line-2', classId: 2, show: 'done' }),
      plain('captures.cards', { ids: range(middle, 60) }),
      plain('captures.details', { id: captureId }),
    ],
    lots: [
      plain('lots.search', {}),
      ['a lot by its code', 'lots.search', { search: `SIM-${lotId}` }],
      plain('lots.get', { id: lotId }),
      plain('lots.verdict', { lotId }),
    ],
    label: [
      plain('label.start'),
      plain('label.open', { projectId, captureId }),
      plain('label.outlines', { captureId, ids: range(10 * middle + 1, 10) }),
      plain('leaves.ranges'),
      plain('assistant.countConfident', { projectId, captureId, least: 0.9 }),
      plain('history.list', { projectId, captureId }),
    ],
    wall: [
      arrange('all', {}),
      arrange('scrolled', { limit: 8192 }),
      arrange('class', { filter: { classId: 2 } }),
      arrange('lot', { filter: { lotId }, order: { by: 'length' } }),
      arrange('unlabelled, by confidence', { filter: { state: 'unlabelled' }, order: { by: 'confidence' } }),
      arrange('all, by area', { order: { by: 'area' } }),
      arrange('all, by area, scrolled', { order: { by: 'area' }, limit: 8192 }),
      arrange('value', { fieldId: 1, filter: { classId: slight } }),
      arrange('class, two values and a range', {
        filter: {
          classId: 2,
          where: [{ classId: slight }, { classId: mouldy }, { classId: mass, least: 100, most: 120 }],
        },
      }),
      arrange('all, by number', { fieldId: 5, order: { by: 'number' } }),
      ...[1, 2, 3, 4, 5].map(
        (fieldId): ScreenRequest => [`counts of field ${fieldId}`, 'wall.counts', { projectId, fieldId }],
      ),
      plain('wall.counts'),
      plain('wall.tiles', { projectId, ids: range(10 * middle, 60) }),
      plain('assistant.countConfident', { projectId, least: 0.9 }),
    ],
    review: [
      plain('review.counts'),
      plain('review.lots', { projectId, offset: 0, limit: 10 }),
      plain('review.progress'),
      plain('history.list'),
    ],
    capture: [
      plain('station.overview'),
      plain('station.recent'),
      plain('station.next', { projectId, lot: `SIM-${lotId}` }),
    ],
    train: [
      plain('recipes.list', {}),
      plain('training.targets'),
      plain('runs.list'),
      plain('runs.get', run),
      plain('runs.samples', run),
    ],
    deploy: [plain('sorters.list', {}), plain('line.history'), plain('line.specimens', run)],
  };
}
