import { Button, Stack, TextField } from '@mui/material';
import { Smartphone } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useCommand, useQueryOf } from '../api/queries.ts';
import { Choice } from '../components/Choice.tsx';
import { Section } from '../components/Section.tsx';
import { useText } from '../i18n/language.ts';

export function PhonesSection(): ReactNode {
  const t = useText();
  const [picked, setPicked] = useState<{ address?: string; port?: string }>({});
  const open = useCommand('phones.open');
  const close = useCommand('phones.close');
  const state = useQueryOf('phones.state', {}).data;
  if (!state) return null;

  const { origin, addresses, last } = state;
  // The leader picks the network: none is assumed.
  const address = picked.address ?? addresses.find((own) => own.address === last.address)?.address ?? '';
  const port = picked.port ?? String(last.port);
  const hint = origin
    ? t(
        `Listening at ${origin}. Each taster scans their own QR code.`,
        `正在 ${origin} 监听。审评员各自扫描本人的二维码。`,
      )
    : t('Off. Pick the network that the phones are on.', '未开启。请选择手机所在的网络。');

  return (
    <Section title={t('Score on phones and tablets', '用手机或平板评分')} hint={hint} sx={{ flex: 3 }}>
      {origin ? (
        <Button variant="outlined" onClick={() => close.mutate({})}>
          {t('Stop listening', '关闭手机评分')}
        </Button>
      ) : (
        <Stack direction="row" spacing={1}>
          <Choice
            fullWidth
            label={t('Network', '网络')}
            value={address}
            options={addresses.map((own) => [own.address, `${own.address} (${own.network})`])}
            onChange={(chosen) => setPicked({ ...picked, address: chosen })}
          />
          <TextField
            label={t('Port', '端口')}
            value={port}
            onChange={({ target }) => setPicked({ ...picked, port: target.value })}
            sx={{ width: 120 }}
          />
          <Button
            variant="outlined"
            startIcon={<Smartphone />}
            disabled={!address || !/^\d+$/.test(port)}
            onClick={() => open.mutate({ address, port: Number(port) })}
          >
            {t('Let phones in', '开启手机评分')}
          </Button>
        </Stack>
      )}
    </Section>
  );
}
