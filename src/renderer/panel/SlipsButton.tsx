import { Button, Typography } from '@mui/material';
import { Printer } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { mediaUrl } from '../api/client.ts';
import { useQueryOf } from '../api/queries.ts';
import { useVisitor } from '../api/visitor.ts';
import { FormDialog } from '../components/FormDialog.tsx';
import { PrintDialog } from '../components/PrintButton.tsx';
import { useLanguage, useText } from '../i18n/language.ts';
import { usePhoneNetwork } from './PhonesSection.tsx';

/** A slip's QR code holds the address that phones are let in at, so that is asked for first. */
export function SlipsButton({ tastingId }: { tastingId: number }): ReactNode {
  const t = useText();
  const { atHost } = useVisitor();
  const language = useLanguage();
  const [step, setStep] = useState<'ask' | 'print'>();
  const network = usePhoneNetwork();
  const origin = useQueryOf('phones.state', {}).data?.origin;
  const label = t('Tasters’ slips', '审评员凭条');
  const [print, dismiss] = [() => setStep('print'), () => setStep(undefined)];
  return (
    <>
      <Button variant="outlined" startIcon={<Printer />} onClick={() => setStep(origin || !atHost ? 'print' : 'ask')}>
        {label}
      </Button>
      {step === 'ask' && (
        <FormDialog
          title={t('Will tasters use phones?', '审评员是否用手机评分？')}
          action={t('Let phones in', '开启手机评分')}
          disabled={!network.isChosen}
          onSubmit={() => network.letIn(print)}
          onClose={dismiss}
        >
          <Typography>
            {t(
              'Pick the network that they are on, and each slip gets a QR code.',
              '请选择手机所在的网络，凭条上将印有二维码。',
            )}
          </Typography>
          {network.fields}
          <Button onClick={print}>{t('No phones: print only the keys', '不用手机，只打印口令')}</Button>
        </FormDialog>
      )}
      {step === 'print' && (
        <PrintDialog
          label={label}
          url={mediaUrl('tastings.print', { tastingId, page: 'passes', language })}
          onClose={dismiss}
        />
      )}
    </>
  );
}
