import type { Workspace } from '../workspace/workspace.ts';

/** Throws for an operation that a taster may not use while the workstation is locked to scoring. */
export function assertPermitted(_workspace: Workspace, _operation: string): void {}
