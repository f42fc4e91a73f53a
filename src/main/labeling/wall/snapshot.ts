import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { z } from 'zod';
import { version } from '../../installation.ts';
import { durableWrite } from '../../workspace/durableWrite.ts';
import { setting } from '../../workspace/settings.ts';
import type { Workspace } from '../../workspace/workspace.ts';

/**
 * Written to both the database and the file. A database that bears the file's stamp has been through the state that the
 * file shows; one restored from before has not.
 */
const stamp = setting('catalogueStamp', z.string().default(''));

const pathIn = ({ folder }: Workspace): string => join(folder, 'cache', 'labeling', 'catalogue.bin');

export async function saveSnapshot(workspace: Workspace, state: object): Promise<void> {
  const mark = randomUUID();
  const bytes = serialize({ mark, version: version(), state });
  stamp.write(workspace, mark);
  await durableWrite(pathIn(workspace), bytes);
}

/** Undefined unless this version saved one from this database. */
export async function readSnapshot<State>(workspace: Workspace): Promise<State | undefined> {
  const saved = await readFile(pathIn(workspace))
    .then(deserialize)
    .catch(() => undefined);
  return saved?.mark === stamp.read(workspace) && saved.version === version() ? saved.state : undefined;
}
