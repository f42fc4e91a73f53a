import type { EngineContext, Resident } from './operation.ts';
import type { Workspace } from './workspace.ts';

/** The part of an engine's context that outlasts a request, and the way to end it. */
export interface Residence extends Omit<EngineContext, 'operatorId'> {
  /** Closes the residents, and then the workspace. */
  close(): Promise<void>;
}

export function openResidence(workspace: Workspace, emit: EngineContext['emit'] = () => {}): Residence {
  const residents = new Map<unknown, Resident>();
  const residence: Residence = {
    workspace,
    emit,
    resident<Kept extends Resident>(open: (context: EngineContext) => Kept): Kept {
      if (!residents.has(open)) residents.set(open, open({ ...residence, operatorId: null }));
      return residents.get(open) as Kept;
    },
    async close() {
      await Promise.allSettled([...residents.values()].map(async (resident) => resident.close()));
      workspace.close();
    },
  };
  return residence;
}
