import { z } from 'zod';
import { LabError } from '../../shared/errors.ts';
import { nameTaken, unknownName } from '../../shared/names.ts';
import { presetSchemes } from '../../shared/panel/presets.ts';
import { type Scheme, schemeFault, schemeSchema } from '../../shared/panel/scheme.ts';
import { idSchema, nothing } from '../../shared/schemas.ts';
import { LANGUAGES, type Language, text } from '../../shared/text.ts';
import { found } from '../workspace/found.ts';
import { command, query } from '../workspace/operation.ts';
import { now, type Workspace } from '../workspace/workspace.ts';

export interface ConfirmedScheme {
  id: number;
  scheme: Scheme;
  confirmedAt: string;
  confirmedBy: string | null;
}

function listSchemes(workspace: Workspace): ConfirmedScheme[] {
  return workspace
    .all<Omit<ConfirmedScheme, 'scheme'> & { definition: string }>(
      `SELECT s.id, definition, confirmed_at AS confirmedAt, o.name AS confirmedBy
       FROM schemes s LEFT JOIN operators o ON o.id = confirmed_by ORDER BY s.name`,
    )
    .map(({ definition, ...row }) => ({ ...row, scheme: JSON.parse(definition) }));
}

export function getScheme(workspace: Workspace, id: number): Scheme {
  const confirmed = listSchemes(workspace).find((other) => other.id === id);
  return found(confirmed, text('scheme', '审评方案')).scheme;
}

export function schemeNamed(workspace: Workspace, name: string): ConfirmedScheme {
  const schemes = listSchemes(workspace);
  const names = schemes.map(({ scheme }) => scheme.name);
  const aliases = [name, ...LANGUAGES.map((language) => presetSchemes(language).get(name)?.name)];
  const place = aliases.map((alias) => names.indexOf(alias ?? '')).find((index) => index >= 0);
  if (place !== undefined) return schemes[place];
  const advice = text('Confirm a preset with "leaflab panel scheme".', '可用“leaflab panel scheme”确认预设方案。');
  throw unknownName(text('confirmed scheme', '已确认方案'), name, names, advice);
}

export function presetNamed(name: string, language: Language): Scheme {
  const presets = presetSchemes(language);
  const preset = presets.get(name);
  if (preset) return preset;
  throw unknownName(text('preset', '预设方案'), name, presets.keys());
}

export const schemeOperations = {
  'schemes.list': query('staff', nothing, ({ workspace }) => listSchemes(workspace)),

  /** Saving is the lab's confirmation. Tastings keep the copy that they began with. */
  'schemes.confirm': command(
    'staff',
    z.object({ id: idSchema.optional(), scheme: schemeSchema }),
    ({ workspace, operatorId }, { id, scheme }): number => {
      const fault = schemeFault(scheme);
      if (fault) throw new LabError(fault.en, fault.zh);
      if (listSchemes(workspace).some((other) => other.scheme.name === scheme.name && other.id !== id)) {
        throw nameTaken(text('scheme', '方案'), scheme.name, 'scheme.name');
      }
      const sql = 'INSERT OR REPLACE INTO schemes VALUES (?, ?, ?, ?, ?) RETURNING id';
      return workspace.all<{ id: number }>(sql, id, scheme.name, JSON.stringify(scheme), operatorId, now())[0].id;
    },
  ),

  'schemes.delete': command('staff', z.object({ id: idSchema }), ({ workspace }, { id }) => {
    workspace.run('DELETE FROM schemes WHERE id = ?', id);
  }),
};
