import { type StationSettings, stationSettingsSchema } from '../../shared/station.ts';
import type { Calibration } from '../devices/calibration/calibration.ts';
import type { SceneName } from '../devices/simulated/scenes.ts';
import { getProject, type Project } from '../workspace/projects.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { readCalibration } from './calibrations.ts';
import { assertUnlocked, type Profile, profileOfProject, requireProfile } from './profiles.ts';

/** All that decides how a project's next picture is taken. */
export interface Setup {
  project: Project;
  /** Null for a camera named on the spot. */
  profile: Profile | null;
  settings: StationSettings;
  calibration: Calibration;
}

function sceneFor({ template, subject }: Project): SceneName {
  if (template === 'tobacco-position' && subject === 'single') return 'tobacco-leaf';
  return ({ many: 'loose-tea', single: 'fresh-shoot', whole: 'tea-tray' } as const)[subject];
}

/** The project's profile or, if another camera is named and no lock forbids it, that camera as it is. */
export function setupOf(workspace: Workspace, projectId: number, camera?: string): Setup {
  const project = getProject(workspace, projectId);
  const chosen = profileOfProject(workspace, projectId);
  const onTheSpot = camera !== undefined && camera !== chosen?.settings.camera;
  if (onTheSpot && chosen?.locked) assertUnlocked(workspace, chosen);
  const profile = onTheSpot ? null : requireProfile(workspace, projectId);
  const settings = { ...(profile?.settings ?? stationSettingsSchema.parse({ camera })) };
  if (settings.camera === 'simulated') settings.camera = `simulated:${sceneFor(project)}`;
  return { project, profile, settings, calibration: readCalibration(workspace, profile?.calibrationId ?? null) };
}

/** Whether it touches nothing real, and so needs no claim on the workspace's devices. */
export function isAllSimulated({ camera, box, scale }: StationSettings): boolean {
  return camera.startsWith('simulated:') && [box, scale].every(({ kind }) => kind === 'none' || kind === 'simulated');
}
