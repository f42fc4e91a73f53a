import { Alert, Button, Stack } from '@mui/material';
import { Smartphone } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useCommand, useQueryOf } from '../api/queries.ts';
import { useRefusal } from '../api/visitor.ts';
import { Choice } from '../components/Choice.tsx';
import { Field } from '../components/Field.tsx';
import { Section } from '../components/Section.tsx';
import { useText } from '../i18n/language.ts';
import { typedScore } from './scoring/useSheet.ts';

interface PhoneNetwork {
  fields: ReactNode;
  isChosen: boolean;
  letIn(onSuccess?: () => void): void;
}

/** Where the leader lets phones in. No network is assumed: this computer may also be on a camera's or the line's. */
export function usePhoneNetwork(): PhoneNetwork {
  const t = useText();
  const [picked, setPicked] = useState<{ address?: string; port?: string }>({});
  const open = useCommand('phones.open');
  const { addresses = [], last } = useQueryOf('phones.state', {}).data ?? {};
  const address = picked.address ?? addresses.find((own) => own.address === last?.address)?.address ?? '';
  const port = picked.port ?? String(last?.port ?? '');
  return {
    isChosen: address !== '',
    letIn: (onSuccess) => open.mutate({ address, port: typedScore(port) ?? Number.NaN }, { onSuccess }),
    fields: (
      <Stack direction="row" spacing={1} sx={{ flex: 1, minWidth: 0 }}>
        <Choice
          fullWidth
          label={t('Network', '网络')}
          value={address}
          options={addresses.map((own) => [own.address, `${own.address} (${own.network})`])}
          onChange={(chosen) => setPicked({ ...picked, address: chosen })}
        />
        <Field
          name="port"
          label={t('Port', '端口')}
          value={port}
          onType={(typed) => setPicked({ ...picked, port: typed })}
          sx={{ width: 140 }}
        />
      </Stack>
    ),
  };
}

export function PhonesSection(): ReactNode {
  const t = useText();
  const refusal = useRefusal('phones.open');
  const network = usePhoneNetwork();
  const close = useCommand('phones.close');
  const state = useQueryOf('phones.state', {}).data;
  if (!state) return null;

  const { origin, fault } = state;
  const hint = origin
    ? t(
        `Listening at ${origin}. Each taster scans their own QR code.`,
        `正在 ${origin} 监听。审评员各自扫描本人的二维码。`,
      )
    : t('Off. Pick the network that the phones are on.', '未开启。请选择手机所在的网络。');

  return (
    <Section title={t('Score on phones and tablets', '用手机或平板评分')} hint={hint} sx={{ flex: 3 }}>
      {fault && (
        <Alert severity="error" sx={{ mb: 1.5 }}>
          {t(fault)} {t('Another network or port needs new slips.', '更换网络或端口后须重新打印凭条。')}
        </Alert>
      )}
      {refusal ? (
        t(refusal)
      ) : origin ? (
        <Button variant="outlined" onClick={() => close.mutate({})}>
          {t('Stop listening', '关闭手机评分')}
        </Button>
      ) : (
        <Stack direction="row" spacing={1} sx={{ alignItems: 'start' }}>
          {network.fields}
          <Button
            variant="outlined"
            startIcon={<Smartphone />}
            disabled={!network.isChosen}
            onClick={() => network.letIn()}
          >
            {t('Let phones in', '开启手机评分')}
          </Button>
        </Stack>
      )}
    </Section>
  );
}
