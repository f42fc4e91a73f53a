import { createHash, timingSafeEqual } from 'node:crypto';
import { type Context, Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { explain, LabError } from '../../../shared/errors.ts';
import { text } from '../../../shared/text.ts';
import { parseInput } from '../../../shared/validation.ts';
import { STAGING_PREFIX } from '../delivery/deliver.ts';
import { isVersion } from '../delivery/layout.ts';
import { isDiskFull } from '../transports/faults.ts';
import { localFolder } from '../transports/folder.ts';
import { type DoubtfulStore, doubtfulId } from './doubtful.ts';
import type { Metrics } from './metrics.ts';
import type { ModelWatcher } from './modelWatcher.ts';
import type { Status } from './status.ts';

export interface Served {
  token: string;
  modelWatcher: ModelWatcher;
  doubtful: DoubtfulStore;
  metrics: Metrics;
  status(): Status;
}

const LARGEST_FILE_MB = 512;

const digest = (value: string): Buffer => createHash('sha256').update(value).digest();

function outOfBounds(): LabError {
  return new LabError(
    'A runtime takes uploads into a staging folder of its model only, and never changes a version.',
    '分选程序只允许向其模型的暂存文件夹上传，且不会改动已下发的文件。',
  );
}

function fileRoutes(modelWatcher: ModelWatcher): Hono {
  const files = localFolder(modelWatcher.repository.root);
  /** The names in a path, which lies in the served model's folder. */
  const namesOf = (http: Context, key = 'path'): string[] => {
    const names = (http.req.query(key) ?? '').split('/');
    if (names.length > 4 || names.some((name) => /^$|[. ]$|[\\:\p{Cc}]/u.test(name))) throw outOfBounds();
    modelWatcher.assertServes(names[0]);
    return names;
  };
  const staged = (http: Context): string[] => {
    const names = namesOf(http);
    if (!names[1]?.startsWith(STAGING_PREFIX)) throw outOfBounds();
    return names;
  };
  const tooLarge = text(`A file may be ${LARGEST_FILE_MB} MB at most.`, `单个文件不得超过 ${LARGEST_FILE_MB} MB。`);

  return new Hono()
    .get('/folder', async (http) => http.json(await files.list(namesOf(http).join('/'))))
    .get('/file', async (http) => new Response((await files.read(namesOf(http).join('/'))) as BodyInit))
    .put(
      '/file',
      bodyLimit({ maxSize: LARGEST_FILE_MB * 2 ** 20, onError: (http) => http.json(tooLarge, 413) }),
      async (http) => {
        await files.write(staged(http).join('/'), new Uint8Array(await http.req.arrayBuffer()));
        return http.json(null);
      },
    )
    .delete('/folder', async (http) => {
      await files.remove(staged(http).join('/'));
      return http.json(null);
    })
    .post('/rename', async (http) => {
      const [from, to] = [staged(http), namesOf(http, 'to')];
      if (from.length !== 2 || to.length !== 2 || from[0] !== to[0]) throw outOfBounds();
      if (isVersion(to[1])) await modelWatcher.admit(from[0], from[1], Number(to[1]));
      else if (to[1].startsWith(STAGING_PREFIX)) await files.rename(from.join('/'), to.join('/'));
      else throw outOfBounds();
      return http.json(null);
    });
}

/** Health and metrics are open, for monitors. Everything else takes the token. */
export function runtimeRoutes({ token, modelWatcher, doubtful, metrics, status }: Served): Hono {
  const expected = digest(`Bearer ${encodeURIComponent(token)}`);
  const idOf = (http: Context): string => parseInput(doubtfulId, http.req.query('id'));
  return new Hono()
    .onError((error, http) => http.json(explain(error), isDiskFull(error) ? 507 : 422))
    .get('/health', (http) => {
      const { faults, running } = status();
      return http.json({ ok: faults.length === 0, version: running?.version ?? null }, faults.length ? 503 : 200);
    })
    .get('/metrics', async (http) => http.text(await metrics.render(status())))
    .use(async (http, next) => {
      const admitted = timingSafeEqual(digest(http.req.header('authorization') ?? ''), expected);
      return admitted ? next() : http.body(null, 401, { 'WWW-Authenticate': 'Bearer' });
    })
    .get('/status', (http) => http.json(status()))
    .get('/doubtful', (http) => http.json(doubtful.ids()))
    .get('/doubtful/piece', async (http) => http.text(await doubtful.read(idOf(http))))
    .delete('/doubtful/piece', async (http) => {
      await doubtful.remove(idOf(http));
      return http.json(null);
    })
    .route('/', fileRoutes(modelWatcher));
}
