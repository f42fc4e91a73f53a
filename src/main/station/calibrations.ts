import type { Drift } from '../../shared/station.ts';
import type { Calibration } from '../devices/calibration/calibration.ts';
import type { Context } from '../workspace/operation.ts';
import { now, type Workspace } from '../workspace/workspace.ts';

export function readCalibration(workspace: Workspace, id: number | null): Calibration {
  const row = workspace.get<{ steps: string }>('SELECT steps FROM calibrations WHERE id = ?', id);
  return row ? JSON.parse(row.steps) : {};
}

/** Gives the profile a new calibration, or none. The old one stays, for the captures that were made with it. */
export function saveCalibration(
  { workspace, operatorId }: Context,
  profileId: number,
  steps: Calibration | null,
): void {
  workspace.transact(() => {
    const id =
      steps &&
      workspace.insert('calibrations', { steps: JSON.stringify(steps), operator_id: operatorId, created_at: now() });
    workspace.run('UPDATE station_profiles SET calibration_id = ? WHERE id = ?', id, profileId);
  });
}

export function saveCheck({ workspace, operatorId }: Context, profileId: number, drift: Drift): void {
  const row = { profile_id: profileId, drift: JSON.stringify(drift), operator_id: operatorId, checked_at: now() };
  workspace.insert('drift_checks', row);
}

export interface DailyCheck {
  /** Neither a check nor a white frame was taken today. */
  due: boolean;
  /** The newest check since the white frame. */
  last: (Drift & { at: string }) | null;
}

export function dailyCheckOf(workspace: Workspace, profileId: number | null, { white }: Calibration): DailyCheck {
  if (!white) return { due: false, last: null };
  const row = workspace.get<{ drift: string; at: string }>(
    'SELECT drift, checked_at AS at FROM drift_checks WHERE profile_id = ? AND checked_at >= ? ORDER BY checked_at DESC',
    profileId,
    white.at,
  );
  const due = new Date(row?.at ?? white.at).toDateString() !== new Date().toDateString();
  return { due, last: row ? { ...JSON.parse(row.drift), at: row.at } : null };
}
