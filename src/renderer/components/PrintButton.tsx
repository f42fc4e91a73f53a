import { Box, Button, type ButtonProps } from '@mui/material';
import { Printer } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { useText } from '../i18n/language.ts';
import { FormDialog } from './FormDialog.tsx';

interface Props extends Pick<ButtonProps, 'disabled' | 'variant'> {
  label: string;
  /** The `mediaUrl` of a printable page. */
  url: string;
}

/** Shows a printable page in a frame and prints it from there, because the desktop opens no second window. */
export function PrintButton({ label, url, ...props }: Props): ReactNode {
  const t = useText();
  const [open, setOpen] = useState(false);
  const frame = useRef<HTMLIFrameElement>(null);
  return (
    <>
      <Button startIcon={<Printer />} onClick={() => setOpen(true)} {...props}>
        {label}
      </Button>
      {open && (
        <FormDialog
          title={label}
          action={t('Print', '打印')}
          width="md"
          onSubmit={() => frame.current?.contentWindow?.print()}
          onClose={() => setOpen(false)}
        >
          <Box
            component="iframe"
            ref={frame}
            title={label}
            src={url}
            sx={{ height: '64vh', p: 2, border: 1, borderColor: 'divider', bgcolor: '#fff' }}
          />
        </FormDialog>
      )}
    </>
  );
}
