import { afterAll, beforeAll, expect, test } from 'vitest';
import { z } from 'zod';
import { operationsByName } from '../../src/main/api/operations.ts';
import { upkeepActions } from '../../src/main/api/upkeepRoutes.ts';
import { keptToBatches, userPathSchema } from '../../src/main/workspace/userPath.ts';
import { nameSchema, pathSchema } from '../../src/shared/schemas.ts';
import { browserAt, serveLab } from '../support/lab.ts';
import type { Served } from '../support/leaflab.ts';
import { scratchFolder } from '../support/scratch.ts';

const TABLE = [
  ...[...operationsByName].map(([name, entry]) => ({ ...entry, name, path: `/api/${name}` })),
  ...Object.entries(upkeepActions).map(([name, entry]) => ({
    ...entry,
    kind: 'action',
    name,
    path: `/upkeep/${name}`,
  })),
];
const named = (access: RegExp) => TABLE.flatMap((entry) => (access.test(entry.access) ? entry.name : []));

let engine: Served;
beforeAll(async () => {
  engine = await serveLab(scratchFolder(), { engineer: 'engineer', technician: 'technician', taster: 'taster' });
});
afterAll(() => engine.stop());

test.each([
  ['nobody', 'lab', []],
  ['nobody', 'host', []],
  ['taster', 'lab', ['anyone']],
  ['taster', 'host', ['anyone', 'anyone at host']],
  ['technician', 'lab', ['anyone', 'staff']],
  ['technician', 'host', ['anyone', 'staff', 'anyone at host', 'staff at host']],
  ['engineer', 'lab', ['anyone', 'staff', 'engineer']],
  ['engineer', 'host', ['anyone', 'staff', 'engineer', 'anyone at host', 'staff at host', 'engineer at host']],
] as const)('%s at the %s gets past the door of only %j', async (name, place, admitted) => {
  const browser = browserAt(engine, place);
  if (name !== 'nobody') await browser.signIn(name);
  for (const { kind, path, access } of TABLE) {
    // No operation takes a number, so whoever is let in is refused for the input and nothing is run.
    const answer = await (kind === 'media'
      ? browser.request(`${path}?input=0`)
      : browser.request(path, { method: 'POST', body: '0' }));
    await answer.text();
    expect(answer.status, path).toBe(name === 'nobody' ? 401 : admitted.includes(access) ? 400 : 403);
  }
  const batch = crypto.randomUUID();
  for (const [method, path] of [
    ['GET', '/api/jobs'],
    ['DELETE', '/api/jobs/1'],
    ['POST', '/api/jobs/1/dismiss'],
    ['PUT', `/upload?batch=${batch}&path=a.txt`],
    ['GET', `/download?batch=${batch}`],
  ]) {
    const { status } = await browser.request(path, { method });
    expect(status, path).toBe(name === 'nobody' ? 401 : name === 'taster' ? 403 : 200);
  }
});

test('a taster has only scoring and their own settings, and what reaches the line needs an engineer', () => {
  expect(named(/^anyone/).filter((name) => !name.startsWith('scoring.'))).toEqual([
    'preferences.get',
    'preferences.set',
    'people.changePassword',
    'dismiss',
  ]);
  const guarded = ['line.push', 'line.rollback', 'methods.release', 'reports.issue', 'restore', 'people.change'];
  expect(named(/^engineer/)).toEqual(expect.arrayContaining(guarded));
});

/** The texts in a schema, each with the key that it stands under. */
function* textsIn(schema: z.ZodType, key = ''): Generator<[string, z.ZodType]> {
  const { type, shape, options = [], element, innerType, valueType, items = [], left, right, ...rest } = schema.def;
  if (['string', 'unknown', 'any'].includes(type)) yield [key, schema];
  for (const [name, field] of Object.entries(shape ?? {})) yield* textsIn(field, name);
  for (const inner of [element, innerType, valueType, left, right, rest.in, rest.getter?.(), ...options, ...items]) {
    if (inner) yield* textsIn(inner, key);
  }
}

/** Free texts that were read through, and are never opened as a file. */
const NOT_PATHS = new Set(
  `current description encoding figure fingerprint harvest key origin page password reason remarks replaces reviewer
  search secret settings sorter standard supplier term token value variety`.split(/\s+/),
);
/** `to` must name a registered sorter, which lab.test.ts tries. */
const CHECKED_WHEN_RUN = ['line.push to', 'line.rollback to'];

function possiblePaths(name: string, input: z.ZodType): string[] {
  const takesPath = (schema: z.ZodType) => {
    try {
      return keptToBatches('workspace', () => ['/etc/hosts', '../x'].some((path) => schema.safeParse(path).success));
    } catch {
      return false;
    }
  };
  return [...textsIn(input)]
    .filter(([key, schema]) => takesPath(schema) && !NOT_PATHS.has(key))
    .filter(([key, schema]) => schema !== nameSchema || /path|file|folder|dir|^out|address|url/i.test(key))
    .map(([key]) => `${name} ${key}`);
}

test('every text that another computer may send is a name, a path kept to its uploads, or known to be no path', () => {
  const careless = z.object({
    a: pathSchema,
    b: z.array(z.string().optional()),
    folder: nameSchema,
    c: userPathSchema,
  });
  expect(possiblePaths('new', careless)).toEqual(['new a', 'new b', 'new folder']);

  const reachable = TABLE.filter(({ access }) => !access.endsWith('at host'));
  // For a path use userPathSchema, or give the operation to the host. Add any other text to NOT_PATHS.
  expect(reachable.flatMap(({ name, input }) => possiblePaths(name, input))).toEqual(CHECKED_WHEN_RUN);
});
