import { resolve } from 'node:path';
import type { Subject } from '../../shared/segmentation.ts';
import { folderOf, type StationSettings, stationSettingsSchema } from '../../shared/station.ts';
import type { TemplateName } from '../../shared/templates.ts';
import type { Calibration } from '../devices/calibration/calibration.ts';
import type { SceneName } from '../devices/simulated/scenes.ts';
import { samePath } from '../paths.ts';
import { type Finding, findingOf } from '../workspace/finders.ts';
import { createProject, findProject, getProject, type NewProject, type Project } from '../workspace/projects.ts';
import { userPathSchema } from '../workspace/userPath.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { readCalibration } from './calibrations.ts';
import { assertUnlocked, type Profile, profileOfProject, requireProfile } from './profiles.ts';

/** All that decides how a project's next picture is taken. */
export interface StationSetup {
  project: Project;
  finder?: Finding['finder'];
  /** Null for a camera named on the spot. */
  profile: Profile | null;
  settings: StationSettings;
  calibration: Calibration;
}

type Pair = [SceneName, TemplateName, Subject];

const SCENE_TEMPLATES: Pair[] = [
  ['loose-tea', 'leaf-stalk', 'many'],
  ['fresh-shoots', 'fresh-shoot', 'many'],
  ['fresh-shoot', 'fresh-shoot', 'single'],
  ['tea-tray', 'tea-grade', 'whole'],
  ['tobacco-leaf', 'tobacco-position', 'single'],
];

function pairFor({ template, subject = 'many' }: Pick<NewProject, 'template' | 'subject'>): Pair {
  const fitting = SCENE_TEMPLATES.filter((pair) => pair[2] === subject);
  return fitting.find(([, name]) => name === template) ?? fitting[0];
}

/** The project of that name. One that a script makes for the simulated camera gets its scene's classes. */
export function stationProject(workspace: Workspace, draft: NewProject, camera = ''): Project {
  const simulated = /^simulated(:|$)/.test(camera);
  const [, usual, subject] = SCENE_TEMPLATES.find(([scene]) => camera === `simulated:${scene}`) ?? pairFor(draft);
  const scene = simulated ? { template: usual, subject: draft.subject ?? subject } : { template: 'blank' as const };
  return workspace.transact(
    () => findProject(workspace, draft.name) ?? createProject(workspace, { ...draft, ...scene, simulated }),
  );
}

/** The project's profile or, if another camera is named and no lock forbids it, that camera as it is. */
export function setupOf(workspace: Workspace, projectId: number, camera?: string): StationSetup {
  const project = getProject(workspace, projectId);
  const chosen = profileOfProject(workspace, projectId);
  const onTheSpot = camera !== undefined && !samePath(camera, chosen?.settings.camera ?? '');
  if (onTheSpot && chosen?.locked) assertUnlocked(workspace, chosen);
  const profile = onTheSpot ? null : requireProfile(workspace, projectId);
  const settings = { ...(profile?.settings ?? stationSettingsSchema.parse({ camera })) };
  if (settings.camera === 'simulated') settings.camera = `simulated:${pairFor(project)[0]}`;
  const folder = folderOf(settings);
  if (folder) settings.camera = `folder:${resolve(userPathSchema.parse(folder))}`;
  const { finder } = findingOf(workspace, project);
  return {
    project,
    finder,
    profile,
    settings,
    calibration: readCalibration(workspace, profile?.calibrationId ?? null),
  };
}

/** Whether it touches nothing real, and so needs no claim on the workspace's devices. */
export function isAllSimulated({ camera, box, scale }: StationSettings): boolean {
  return camera.startsWith('simulated:') && [box, scale].every(({ kind }) => kind === 'none' || kind === 'simulated');
}
