import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import { explain, FieldError, LabError } from '../../shared/errors.ts';
import { pathSchema } from '../../shared/schemas.ts';

/** Holds a folder for each upload and download. */
export const batchesFolder = (workspaceFolder: string): string => join(workspaceFolder, 'cache', 'uploads');

/** Where `BATCH/leaves/1.jpg` lies. Any other form of path is refused. */
export function inBatch(workspaceFolder: string, path: string): string {
  const [batch, ...names] = path.split(/[/\\]/);
  // Windows drops the dots and spaces that end a name.
  if (z.uuid().safeParse(batch).success && !names.some((name) => /^\.\.[. ]*$/.test(name))) {
    return join(batchesFolder(workspaceFolder), batch, ...names);
  }
  throw new LabError(
    'The host’s folders cannot be reached from here. Upload the files, or take the result as a download.',
    '无法从这里访问主机的文件夹。请上传文件，或下载结果。',
  );
}

let confinedTo: string | undefined;

/** While `parse` runs, every user's path must lie in a batch. zod has no other way to hand a schema its caller. */
export function keptToBatches<Parsed>(workspaceFolder: string, parse: () => Parsed): Parsed {
  confinedTo = workspaceFolder;
  try {
    return parse();
  } finally {
    confinedTo = undefined;
  }
}

/** A path as a person types or pastes it: with `~` for their home, or in the quotes of Windows's "Copy as path". */
export const userPathSchema = pathSchema.overwrite((path) =>
  confinedTo
    ? inBatch(confinedTo, path)
    : path.replace(/^\s*"(.+)"\s*$/, '$1').replace(/^~(?=$|[/\\])/, () => homedir()),
);

/** A path for a job to read. A missing one is refused with the order, while its form is still open. */
export function existingPathSchema(field: string): typeof userPathSchema {
  return userPathSchema.refine((path) => {
    if (!path || existsSync(path)) return true;
    const { en, zh } = explain({ code: 'ENOENT' }, path);
    throw new FieldError(field, en, zh);
  });
}
