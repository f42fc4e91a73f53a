import {
  Alert,
  Button,
  Dialog,
  DialogActions,
  DialogContent,
  type DialogProps,
  DialogTitle,
  Stack,
} from '@mui/material';
import { type ReactNode, type SyntheticEvent, useRef } from 'react';
import { isSending, type OperationName } from '../api/client.ts';
import { useRefusal } from '../api/visitor.ts';
import { useText } from '../i18n/language.ts';

interface Props {
  title: string;
  /** The main button's words. Enter presses it. */
  action: string;
  disabled?: boolean;
  /** What it orders, if that is not for everyone. Whoever may not is told so before they fill it in. */
  operation?: OperationName;
  /** The work is over, so closing cancels nothing. */
  isDone?: boolean;
  width?: DialogProps['maxWidth'];
  onSubmit(): void;
  onClose(): void;
  children: ReactNode;
}

/** Open for as long as it is rendered. */
export function FormDialog({
  title,
  action,
  disabled: isIncomplete,
  operation,
  isDone,
  width = 'xs',
  onSubmit,
  onClose,
  children,
}: Props): ReactNode {
  const t = useText();
  const refusal = useRefusal(operation);
  const disabled = isIncomplete || refusal !== undefined;
  const hasSubmitted = useRef(false);
  const submit = (event: SyntheticEvent): void => {
    event.preventDefault();
    // React would pass it on to the form of a dialog beneath.
    event.stopPropagation();
    // Until it has been submitted, what is under way is not its own.
    if (disabled || (hasSubmitted.current && isSending())) return;
    hasSubmitted.current = true;
    onSubmit();
  };
  return (
    <Dialog open fullWidth maxWidth={width} onClose={onClose} onSubmit={submit}>
      <Stack component="form" sx={{ minHeight: 0 }}>
        <DialogTitle>{title}</DialogTitle>
        <DialogContent>
          <Stack spacing={2} sx={{ pt: 1 }}>
            {refusal ? <Alert severity="info">{t(refusal)}</Alert> : children}
          </Stack>
        </DialogContent>
        <DialogActions>
          <Button onClick={onClose}>{isDone ? t('Close', '关闭') : t('Cancel', '取消')}</Button>
          <Button type="submit" variant="contained" disabled={disabled}>
            {action}
          </Button>
        </DialogActions>
      </Stack>
    </Dialog>
  );
}
