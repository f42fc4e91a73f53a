import { Dialog, DialogContent, type DialogProps, DialogTitle, Stack } from '@mui/material';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconAction } from '../../components/IconAction.tsx';
import { useText } from '../../i18n/language.ts';

interface Props {
  title: string;
  width: DialogProps['maxWidth'];
  onClose(): void;
  children: ReactNode;
}

/** A dialog with nothing to submit. */
export function Sheet({ title, width, onClose, children }: Props): ReactNode {
  const t = useText();
  return (
    <Dialog open fullWidth maxWidth={width} onClose={onClose}>
      <Stack direction="row" sx={{ alignItems: 'center', justifyContent: 'space-between', pr: 2 }}>
        <DialogTitle>{title}</DialogTitle>
        <IconAction icon={X} label={t('Close', '关闭')} onClick={onClose} />
      </Stack>
      <DialogContent tabIndex={0} sx={{ pt: 0 }}>
        {children}
      </DialogContent>
    </Dialog>
  );
}
