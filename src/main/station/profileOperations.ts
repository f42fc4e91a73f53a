import { z } from 'zod';
import { idSchema, nameSchema, ofProject } from '../../shared/schemas.ts';
import { stationSettingsSchema } from '../../shared/station.ts';
import { command, media, query } from '../workspace/operation.ts';
import { dailyCheckOf, readCalibration, saveCalibration } from './calibrations.ts';
import { stationFileOf } from './exportCalibration.ts';
import {
  addProfile,
  assertUnlocked,
  changeProfile,
  chooseProfile,
  listProfiles,
  lockersOf,
  profileOfProject,
  removeProfile,
  requireProfile,
} from './profiles.ts';
import { setupOf } from './setup.ts';

export const profileOperations = {
  'station.overview': query('staff at host', ofProject, ({ workspace }, { projectId }) => {
    const profile = profileOfProject(workspace, projectId);
    const calibration = readCalibration(workspace, profile?.calibrationId ?? null);
    const { dark, white } = calibration;
    return {
      profiles: listProfiles(workspace),
      profile,
      /** The projects that hold the profile unchanged. */
      lockers: profile ? lockersOf(workspace, profile.id) : [],
      /** Without the grids, which only the engine needs. */
      calibration: { ...calibration, dark: dark && { at: dark.at }, white: white && { at: white.at } },
      check: dailyCheckOf(workspace, profile?.id ?? null, calibration),
    };
  }),

  'station.addProfile': command(
    'staff at host',
    ofProject.extend({ name: nameSchema, settings: stationSettingsSchema }),
    ({ workspace }, { projectId, name, settings }) => addProfile(workspace, projectId, name, settings),
  ),

  /** `changes` holds only the settings that change, so that two quick edits do not undo each other. */
  'station.changeProfile': command(
    'staff at host',
    ofProject.extend({ name: nameSchema.optional(), changes: z.record(z.string(), z.unknown()) }),
    ({ workspace }, { projectId, name, changes }) => changeProfile(workspace, projectId, changes, name),
  ),

  'station.chooseProfile': command(
    'staff at host',
    ofProject.extend({ profileId: idSchema, locked: z.boolean().default(false) }),
    ({ workspace }, { projectId, profileId, locked }) => chooseProfile(workspace, projectId, profileId, locked),
  ),

  'station.removeProfile': command('staff at host', ofProject, ({ workspace }, { projectId }) =>
    removeProfile(workspace, requireProfile(workspace, projectId)),
  ),

  'station.calibrationFile': media('staff at host', ofProject, ({ workspace }, { projectId }) => ({
    type: 'application/json',
    download: 'calibration.json',
    body: JSON.stringify(stationFileOf(setupOf(workspace, projectId))),
  })),

  'station.discardCalibration': command('staff at host', ofProject, (context, { projectId }) => {
    const profile = requireProfile(context.workspace, projectId);
    assertUnlocked(context.workspace, profile);
    saveCalibration(context, profile.id, null);
  }),
};
