import { Stack } from '@mui/material';
import type { ReactNode } from 'react';
import type { DeviceListing } from '../../main/devices/listing.ts';
import { NumberField } from '../components/NumberField.tsx';
import { useText } from '../i18n/language.ts';
import { AddressField } from './AddressField.tsx';

interface Port {
  port: string;
  baudRate: number;
}

export function PortFields({
  value,
  ports,
  onChange,
}: {
  value: Port;
  ports: DeviceListing['ports'];
  onChange(change: Partial<Port>): void;
}): ReactNode {
  const t = useText();
  return (
    <Stack direction="row" spacing={1}>
      <AddressField
        label={t('Port', '端口')}
        helperText={t('COM3, or address:port', 'COM3，或 地址:端口')}
        value={value.port}
        found={new Map(ports.map(({ path, name }) => [path, name]))}
        onChange={(port) => onChange({ port })}
      />
      <NumberField
        label={t('Baud rate', '波特率')}
        value={value.baudRate}
        sx={{ width: 150 }}
        onCommit={(baudRate) => onChange({ baudRate: baudRate ?? value.baudRate })}
      />
    </Stack>
  );
}
