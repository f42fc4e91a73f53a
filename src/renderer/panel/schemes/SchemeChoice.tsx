import { type ReactNode, useState } from 'react';
import { presetSchemes } from '../../../shared/panel/presets.ts';
import type { Scheme } from '../../../shared/panel/scheme.ts';
import { useQueryOf } from '../../api/queries.ts';
import { Choice } from '../../components/Choice.tsx';
import { useLanguage, useText } from '../../i18n/language.ts';
import { SchemeDialog } from './SchemeDialog.tsx';

interface Props {
  optional?: boolean;
  value: number | undefined;
  onChange(id: number | undefined): void;
}

/** The lab's schemes and then the presets. Choosing a preset asks for its confirmation there and then. */
export function SchemeChoice({ optional, value, onChange }: Props): ReactNode {
  const t = useText();
  const presets = presetSchemes(useLanguage());
  const [preset, setPreset] = useState<Scheme>();
  const schemes = useQueryOf('schemes.list', {}).data ?? [];
  const options: [number | string | undefined, string][] = schemes.map(({ id, scheme }) => [id, scheme.name]);
  if (optional) options.unshift([undefined, t('None', '不使用')]);
  for (const [key, { name }] of presets) {
    if (schemes.every(({ scheme }) => scheme.name !== name))
      options.push([key, t(`${name} (to confirm)`, `${name}（待确认）`)]);
  }
  const finish = (id?: number): void => {
    setPreset(undefined);
    if (id) onChange(id);
  };
  return (
    <>
      <Choice
        fullWidth
        label={t('Scheme', '审评方案')}
        value={value}
        options={options}
        onChange={(chosen) => (typeof chosen === 'string' ? setPreset(presets.get(chosen)) : onChange(chosen))}
      />
      {preset && <SchemeDialog scheme={preset} onClose={finish} />}
    </>
  );
}
