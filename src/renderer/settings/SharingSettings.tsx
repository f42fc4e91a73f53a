import { Alert, Button, Stack, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { Endpoint } from '../../main/network.ts';
import { EVERY_NETWORK } from '../../shared/session.ts';
import { useMay, useVisitor } from '../api/visitor.ts';
import { Choice } from '../components/Choice.tsx';
import { Facts } from '../components/Facts.tsx';
import { Field } from '../components/Field.tsx';
import { notifyFailure } from '../components/notices.ts';
import { Section } from '../components/Section.tsx';
import { useText } from '../i18n/language.ts';
import { upkeep } from './upkeep.ts';

export function SharingSettings(): ReactNode {
  const t = useText();
  const { signsIn } = useVisitor();
  const maySwitch = useMay('engineer at host');
  const { data, refetch } = useQuery({ queryKey: ['sharing'], queryFn: () => upkeep('sharing', {}), staleTime: 0 });
  const [typed, setTyped] = useState<{ address?: string; port?: string }>({});
  if (!data) return null;

  const { urls, fingerprint, fault, addresses } = data;
  const { address = data.place.address, port = String(data.place.port) } = typed;
  const isOn = Boolean(fingerprint ?? fault);
  const share = (place: Endpoint | null): void => void upkeep('share', { place }).catch(notifyFailure).finally(refetch);
  const why = !signsIn
    ? t('Off. It needs passwords: ask for them under People first.', '未开启。请先在“人员”中启用密码。')
    : t(
        'Off. An engineer can let other computers work here in a browser.',
        '未开启。工程师开启后，其他电脑可通过浏览器使用本工作区。',
      );

  return (
    <Section title={t('Share with the lab', '共享给实验室')} hint={isOn ? undefined : why}>
      <Stack spacing={1.5} sx={{ overflowWrap: 'anywhere' }}>
        {fault && <Alert severity="error">{t(fault)}</Alert>}
        {fingerprint && (
          <>
            <Facts
              facts={[
                [t('Open in a browser', '在浏览器中打开'), urls.join('  ·  ')],
                [t('SHA-256 fingerprint', 'SHA-256 指纹'), fingerprint],
              ]}
            />
            <Typography color="textSecondary">
              {t(
                'A browser warns of this computer’s own certificate. View it there, and go on only if its fingerprint is this one.',
                '浏览器会对本机自签的证书发出警告。请在浏览器中查看证书，指纹与此一致再继续。',
              )}
            </Typography>
          </>
        )}
        {maySwitch && isOn && (
          <Button variant="outlined" onClick={() => share(null)} sx={{ alignSelf: 'start' }}>
            {t('Stop sharing', '关闭共享')}
          </Button>
        )}
        {maySwitch && !isOn && signsIn && (
          <Stack direction="row" spacing={1} sx={{ alignItems: 'start' }}>
            <Choice
              fullWidth
              label={t('Network', '网络')}
              value={address}
              options={[
                [EVERY_NETWORK, t('Every network', '所有网络')],
                ...addresses.map((own) => [own.address, `${own.address} (${own.network})`] as const),
              ]}
              onChange={(chosen) => setTyped({ ...typed, address: chosen })}
            />
            <Field
              name="port"
              label={t('Port', '端口')}
              value={port}
              onType={(next) => setTyped({ ...typed, port: next })}
              sx={{ width: 140 }}
            />
            <Button variant="contained" onClick={() => share({ address, port: Number(port.normalize('NFKC')) })}>
              {t('Share', '开启共享')}
            </Button>
          </Stack>
        )}
      </Stack>
    </Section>
  );
}
