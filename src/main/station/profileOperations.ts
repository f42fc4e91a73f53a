import { z } from 'zod';
import { idSchema, nameSchema, ofProject } from '../../shared/schemas.ts';
import { stationSettingsSchema } from '../../shared/station.ts';
import { command, media, query } from '../workspace/operation.ts';
import { saveCalibration } from './calibrations.ts';
import { stationFileOf } from './exportCalibration.ts';
import { overviewOf } from './overview.ts';
import { addProfile, assertUnlocked, changeProfile, chooseProfile, removeProfile, requireProfile } from './profiles.ts';
import { setupOf } from './setup.ts';

export const profileOperations = {
  'station.overview': query(ofProject, ({ workspace }, { projectId }) => overviewOf(workspace, projectId)),

  'station.addProfile': command(
    ofProject.extend({ name: nameSchema, settings: stationSettingsSchema }),
    ({ workspace }, { projectId, name, settings }) => addProfile(workspace, projectId, name, settings),
  ),

  /** `changes` holds only the settings that change, so that two quick edits do not undo each other. */
  'station.changeProfile': command(
    ofProject.extend({ name: nameSchema.optional(), changes: z.record(z.string(), z.unknown()) }),
    ({ workspace }, { projectId, name, changes }) => changeProfile(workspace, projectId, changes, name),
  ),

  'station.chooseProfile': command(
    ofProject.extend({ profileId: idSchema, locked: z.boolean().default(false) }),
    ({ workspace }, { projectId, profileId, locked }) => chooseProfile(workspace, projectId, profileId, locked),
  ),

  'station.removeProfile': command(ofProject, ({ workspace }, { projectId }) =>
    removeProfile(workspace, requireProfile(workspace, projectId)),
  ),

  'station.calibrationFile': media(ofProject, ({ workspace }, { projectId }) => ({
    type: 'application/json',
    download: 'calibration.json',
    body: JSON.stringify(stationFileOf(setupOf(workspace, projectId))),
  })),

  'station.discardCalibration': command(ofProject, (context, { projectId }) => {
    const profile = requireProfile(context.workspace, projectId);
    assertUnlocked(context.workspace, profile);
    saveCalibration(context, profile.id, null);
  }),
};
