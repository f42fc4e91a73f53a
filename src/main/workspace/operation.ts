import type { z } from 'zod';
import type { Access } from '../../shared/access.ts';
import { FIELD_NAMES } from '../../shared/fieldNames.ts';
import type { Task } from '../../shared/task.ts';
import { parseInput } from '../../shared/validation.ts';
import { keptToBatches } from './userPath.ts';
import type { Workspace } from './workspace.ts';

export interface Caller {
  /** Who is working in the window that asks; null for a script. */
  operatorId: number | null;
  /** Names that window, through reloads. A script has none. */
  windowId?: string | null;
  /** The window is on another computer than the workspace. */
  remote?: boolean;
}

export interface Context extends Caller {
  workspace: Workspace;
}

export interface JobContext extends Context, Task {}

/** Something that lives as long as the engine, such as an open camera or a listener. */
export interface Service {
  close(): void | Promise<void>;
}

export interface EngineContext extends Context {
  /** Tells every open window. `changed` makes them ask their queries again. */
  emit(event: string, data?: unknown): void;
  /** The one result of `open` for this engine, made at first use and closed at exit. */
  service<Kept extends Service>(open: (context: EngineContext) => Kept): Kept;
}

export interface Media {
  type: string;
  body: Uint8Array | string;
  /** Saved under this name instead of shown. */
  download?: string;
  /** The same input always gives the same bytes, so the window may keep them. */
  immutable?: boolean;
}

interface Contexts {
  query: EngineContext;
  command: EngineContext;
  media: EngineContext;
  job: JobContext;
}
export type OperationKind = keyof Contexts;

export interface Operation<
  Kind extends OperationKind = OperationKind,
  Schema extends z.ZodType = z.ZodType,
  Output = unknown,
> {
  kind: Kind;
  access: Access;
  input: Schema;
  run(context: Contexts[Kind], input: z.output<Schema>): Output | Promise<Output>;
  /** See `inWorker`. */
  isSlow?(input: z.output<Schema>, workspace: Workspace): boolean;
  /** For a command that may run in a worker: what the engine must then do with its services. */
  afterwards?(context: EngineContext): Promise<void>;
}

function definer<Kind extends OperationKind, Bound = unknown>(kind: Kind) {
  return <Schema extends z.ZodType, Output extends Bound>(
    access: Access,
    input: Schema,
    run: (context: Contexts[Kind], input: z.output<Schema>) => Output | Promise<Output>,
  ): Operation<Kind, Schema, Output> => ({ kind, access, input, run });
}

/** Reads, on the engine's event loop, so it must be quick. */
export const query = definer('query');
/** Writes, on the engine's event loop. Open windows refresh afterwards. */
export const command = definer('command');
/** Answers a GET with bytes: a picture, a printable page, a download. */
export const media = definer<'media', Media>('media');
/** Runs in a process of its own, with progress and cancel. */
export const job = definer('job');

/**
 * Moves an operation off the event loop, into a thread: always, or for the inputs that `isSlow` picks. It cannot
 * reach the engine's services or windows from there.
 */
export function inWorker<Kind extends Exclude<OperationKind, 'job'>, Schema extends z.ZodType, Output>(
  operation: Operation<Kind, Schema, Output>,
  isSlow: (input: z.output<Schema>, workspace: Workspace) => boolean = () => true,
): Operation<Kind, Schema, Output> {
  return { ...operation, isSlow };
}

/** @param context If it is remote, paths are kept to the files that were uploaded or will be downloaded. */
export function inputOf<Schema extends z.ZodType>(
  { input }: { input: Schema },
  sent: unknown,
  context?: Context,
): z.output<Schema> {
  const parse = (): z.output<Schema> => parseInput(input, sent, FIELD_NAMES);
  return context?.remote ? keptToBatches(context.workspace.folder, parse) : parse();
}
