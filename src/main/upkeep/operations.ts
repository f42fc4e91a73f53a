import { folderOperations } from './folders.ts';
import { projectOperations } from './projects.ts';
import { shiftOperations } from './shift.ts';

export const upkeepOperations = { ...shiftOperations, ...projectOperations, ...folderOperations };
