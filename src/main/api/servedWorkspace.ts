import { Hono } from 'hono';
import { isUnfinished } from '../../shared/jobs.ts';
import { siblingModule } from '../installation.ts';
import { JobRunner } from '../jobs/jobRunner.ts';
import { JobJournal } from '../jobs/journal.ts';
import { log } from '../log.ts';
import { phoneListener } from '../panel/scoring/listener.ts';
import { asFault, databaseIn, WorkspaceFault } from '../workspace/databaseFile.ts';
import { lockEngine, type Unlock } from '../workspace/engineLock.ts';
import { preferences } from '../workspace/preferences.ts';
import { listProjects } from '../workspace/projects.ts';
import { openServices } from '../workspace/services.ts';
import { Workspace } from '../workspace/workspace.ts';
import type { Events } from './events.ts';
import { operationRoutes } from './operationRoutes.ts';
import { sweepBatches, transferRoutes } from './transfers.ts';
import { answerFailure, type EngineEnv } from './visitor.ts';

/** With the rest between other people's changes (events.ts), a job's writes are seen within a second. */
const WATCH_EVERY_MS = 500;
const UPKEEP_EVERY_MS = 30 * 60_000;
const BATCHES_KEPT_MS = 24 * 3600_000;

/** All that the engine holds of an open workspace. */
export interface ServedWorkspace {
  workspace: Workspace;
  jobs: JobRunner;
  routes: Hono<EngineEnv>;
  close(): Promise<void>;
}

interface Serving {
  create: boolean;
  emit: Events['emit'];
  /** The database has been damaged, deleted or moved while open. */
  onFault(fault: WorkspaceFault): void;
}

export async function serveWorkspace(folder: string, { create, emit, onFault }: Serving): Promise<ServedWorkspace> {
  const workspace = new Workspace(folder, { create });
  const journal = new JobJournal(folder);
  let unlock: Unlock | undefined;
  try {
    unlock = lockEngine(folder);
    // Without these a window could not even show Settings, where backups are restored.
    preferences.read(workspace);
    listProjects(workspace);
    await sweepBatches(workspace, journal.read());
  } catch (error) {
    unlock?.();
    workspace.close();
    throw asFault(folder, error);
  }

  const services = openServices(workspace, emit);
  await services.service(phoneListener).resume();
  const jobs = new JobRunner(
    siblingModule(import.meta.url, 'jobProcess'),
    (status) => {
      emit('job', status);
      if (status.state !== 'running') emit('changed');
    },
    journal,
  );
  const snapshot = { name: 'backups.snapshot', input: {}, folder, operatorId: null };
  const timers = [
    setInterval(
      watchDatabase(workspace, () => emit('changed'), onFault),
      WATCH_EVERY_MS,
    ),
    setInterval(() => {
      const unfinished = jobs.list().filter((job) => job.state === 'running' || isUnfinished(job));
      sweepBatches(workspace, unfinished, BATCHES_KEPT_MS).catch(log);
      if (jobs.idle) jobs.start(snapshot);
    }, UPKEEP_EVERY_MS),
  ];

  return {
    workspace,
    jobs,
    routes: new Hono<EngineEnv>()
      .route('/', transferRoutes(workspace))
      .route('/api', operationRoutes(services, jobs))
      .onError(answerFailure),
    async close() {
      timers.forEach(clearInterval);
      await jobs.close();
      await services.close();
      unlock();
    },
  };
}

/** Jobs and commands write from other processes; SQLite's data_version shows when one has. */
function watchDatabase({ folder, database }: Workspace, onChange: () => void, onFault: Serving['onFault']): () => void {
  const version = (): unknown => database.pragma('data_version', { simple: true });
  let seen = version();
  return () => {
    try {
      databaseIn(folder);
      if (version() === seen) return;
      seen = version();
      onChange();
    } catch (error) {
      log('Watching the database:', error);
      const fault = asFault(folder, error);
      if (fault instanceof WorkspaceFault) onFault(fault);
    }
  };
}
