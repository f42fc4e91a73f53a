import { Box, FormControl, FormLabel, Stack, Typography } from '@mui/material';
import type { ReactNode } from 'react';
import type { TargetKind } from '../../../main/learn/learner.ts';
import { useQueryOf } from '../../api/queries.ts';
import { Check } from '../../components/Check.tsx';
import { useText } from '../../i18n/language.ts';
import { useTerm } from '../terms.ts';
import { FIELD_GRID, SettingField } from './SettingField.tsx';
import { fieldsOf, type Schema, type Values } from './schema.ts';

export interface Entrant {
  name: string;
  settings?: Values;
  finish?: Values;
}

interface Props {
  kind: TargetKind;
  entrants: Entrant[];
  onChange(entrants: Entrant[]): void;
}

function withSetting(entrant: Entrant, name: string, value: unknown): Entrant {
  const part = entrant.finish && name in entrant.finish ? 'finish' : 'settings';
  return { ...entrant, [part]: { ...entrant[part], [name]: value } };
}

/** Which learners compete, and which of their settings are fixed instead of searched. */
export function LearnerFields({ kind, entrants, onChange }: Props): ReactNode {
  const t = useText();
  const term = useTerm();
  const learners = useQueryOf('recipes.parts', {}).data?.learners.filter(({ learns }) => learns.includes(kind)) ?? [];
  const entrantOf = (name: string): Entrant | undefined => entrants.find((entrant) => entrant.name === name);
  const replace = (before: Entrant, after: Entrant): void =>
    onChange(entrants.map((other) => (other === before ? after : other)));

  return (
    <FormControl component="fieldset" sx={{ gridColumn: '1 / -1' }}>
      <FormLabel component="legend">{term('learners')}</FormLabel>
      <Box>
        {learners.map(({ name, title }) => (
          <Check
            key={name}
            label={t(title)}
            checked={entrantOf(name) !== undefined}
            onChange={(on) => onChange(on ? [...entrants, { name }] : entrants.filter((other) => other.name !== name))}
          />
        ))}
      </Box>
      <Stack spacing={0.5} sx={{ mt: 0.5 }}>
        {learners.map(({ name, title, settings }) => {
          const entrant = entrantOf(name);
          return (
            entrant && (
              <details key={name}>
                <Typography component="summary" color="textSecondary" sx={{ cursor: 'pointer' }}>
                  {t(`Fix settings of: ${title.en}`, `固定${title.zh}的参数`)}
                </Typography>
                <Box sx={{ ...FIELD_GRID, py: 1.5 }}>
                  {fieldsOf(settings as Schema)
                    .filter(([setting]) => setting !== 'seed')
                    .map(([setting, schema]) => (
                      <SettingField
                        key={setting}
                        name={setting}
                        schema={schema.enum ? { enum: schema.enum } : schema}
                        value={entrant.finish?.[setting] ?? entrant.settings?.[setting]}
                        onChange={(value) => replace(entrant, withSetting(entrant, setting, value))}
                      />
                    ))}
                </Box>
              </details>
            )
          );
        })}
      </Stack>
    </FormControl>
  );
}
