import { Box, GlobalStyles, Portal } from '@mui/material';
import { type ReactNode, useRef, useState } from 'react';
import type { Lot } from '../../main/workspace/lots.ts';
import { mediaUrl } from '../api/client.ts';
import { Choice } from '../components/Choice.tsx';
import { FormDialog } from '../components/FormDialog.tsx';
import { notifyFailure } from '../components/notices.ts';
import { useText } from '../i18n/language.ts';

const LABELS = {
  color: 'black',
  '& figure': {
    display: 'inline-flex',
    alignItems: 'center',
    verticalAlign: 'top',
    width: '60mm',
    height: '40mm',
    m: 0,
    p: '1mm',
    bgcolor: 'white',
    outline: '0.1mm dashed #bbb',
    overflow: 'hidden',
    breakInside: 'avoid',
  },
  '& img': { width: '28mm', height: '28mm', flex: 'none' },
  '& figcaption': { fontSize: '8pt', overflowWrap: 'anywhere', whiteSpace: 'pre-line' },
  '& strong': { display: 'block', fontSize: '11pt' },
};

const PAPERS = {
  sheet: { '@page': { size: 'A4', margin: '8mm 12mm' } },
  roll: { '@page': { size: '60mm 40mm', margin: 0 }, '.lot-labels.lot-labels figure': { display: 'flex', outline: 0 } },
};

const PRINT_ONLY_LABELS = {
  '@media screen': { '.lot-labels': { display: 'none' } },
  '@media print': { 'body > :not(.lot-labels)': { display: 'none' }, body: { overflow: 'visible !important' } },
};

/** Previews and prints a 60 × 40 mm label for each lot. */
export function LotLabels({ lots, onClose }: { lots: Lot[]; onClose(): void }): ReactNode {
  const t = useText();
  const [paper, setPaper] = useState<keyof typeof PAPERS>('sheet');
  const printed = useRef<HTMLElement>(null);
  const labels = lots.map(({ id, code, variety, origin, harvest }) => (
    <figure key={id}>
      <img alt={t(`QR code of ${code}`, `${code} 的二维码`)} src={mediaUrl('lots.qr', { code })} />
      <figcaption>
        <strong>{code}</strong>
        {[variety, origin, harvest].filter(Boolean).join('\n')}
      </figcaption>
    </figure>
  ));

  async function print(): Promise<void> {
    await Promise.all([...(printed.current?.querySelectorAll('img') ?? [])].map((image) => image.decode()));
    window.print();
  }

  return (
    <FormDialog
      title={t(`Lot labels (${lots.length})`, `批次标签（${lots.length} 张）`)}
      action={t('Print', '打印')}
      width="md"
      onSubmit={() => print().catch(notifyFailure)}
      onClose={onClose}
    >
      <Choice
        label={t('Paper', '纸张')}
        value={paper}
        options={[
          ['sheet', t('A4, 21 labels a page', 'A4，每页 21 张')],
          ['roll', t('Label printer, 60 × 40 mm', '标签打印机，60 × 40 mm')],
        ]}
        onChange={setPaper}
      />
      <Box sx={LABELS}>{labels}</Box>
      <GlobalStyles styles={{ ...PRINT_ONLY_LABELS, ...PAPERS[paper] }} />
      <Portal>
        <Box ref={printed} className="lot-labels" sx={LABELS}>
          {labels}
        </Box>
      </Portal>
    </FormDialog>
  );
}
