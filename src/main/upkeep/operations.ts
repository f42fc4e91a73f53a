import { z } from 'zod';
import { nothing } from '../../shared/schemas.ts';
import { version } from '../installation.ts';
import { job, media, query } from '../workspace/operation.ts';
import { userPathSchema } from '../workspace/userPath.ts';
import { backUp } from './backup.ts';
import { binContents } from './bin.ts';
import { checkWorkspace } from './check.ts';
import { folderOperations } from './folders.ts';
import { logbookOperations } from './logbook.ts';
import { peopleOperations } from './people/operations.ts';
import { projectOperations } from './projects.ts';
import { listSnapshots, takeSnapshot } from './snapshots.ts';
import { supportFile } from './support.ts';

export const upkeepOperations = {
  ...peopleOperations,
  ...logbookOperations,
  ...projectOperations,
  ...folderOperations,

  'workspace.about': query('staff at host', nothing, ({ workspace: { folder } }) => ({
    folder,
    version: version(),
    snapshots: listSnapshots(folder).filter(({ kind }) => kind === 'daily'),
  })),
  'workspace.check': job('staff at host', nothing, (context) => checkWorkspace(context.workspace, context)),
  'bin.contents': query('staff', nothing, ({ workspace }) => binContents(workspace)),
  'backups.snapshot': job('staff at host', nothing, ({ workspace }) => takeSnapshot(workspace)),
  'backups.write': job('staff at host', z.object({ folder: userPathSchema }), (context, { folder }) =>
    backUp(context.workspace.folder, folder, context),
  ),
  'support.file': media('staff at host', nothing, () => ({
    type: 'text/plain; charset=utf-8',
    body: supportFile(),
    download: 'leaflab-support.txt',
  })),
};
