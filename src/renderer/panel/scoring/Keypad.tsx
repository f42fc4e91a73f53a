import { Box, Button } from '@mui/material';
import { Delete } from 'lucide-react';
import type { ReactNode } from 'react';
import { useText } from '../../i18n/language.ts';

interface Props {
  value: string;
  onChange(value: string): void;
  /** The large button's words. */
  action: string;
  onAction(): void;
}

const KEY = { minHeight: { xs: 48, md: 76 }, fontSize: { xs: 22, md: 30 }, touchAction: 'manipulation' };
const DIGIT = { borderColor: 'action.disabled', bgcolor: 'background.paper' };

/** For wet fingers. It takes no focus, so the keyboard goes on working beside it. */
export function Keypad({ value, onChange, action, onAction }: Props): ReactNode {
  const t = useText();
  return (
    <Box
      onMouseDown={(event) => event.preventDefault()}
      sx={{
        display: 'grid',
        gridTemplateColumns: 'repeat(4, 1fr)',
        gap: 0.75,
        '& button': KEY,
        '& .MuiButton-outlined': DIGIT,
      }}
    >
      {[...'123456789.0'].map((key) => (
        <Button key={key} variant="outlined" color="inherit" tabIndex={-1} onClick={() => onChange(value + key)}>
          {key}
        </Button>
      ))}
      <Button
        variant="outlined"
        color="inherit"
        tabIndex={-1}
        aria-label={t('Backspace', '退格')}
        onClick={() => onChange(value.slice(0, -1))}
      >
        <Delete size={26} />
      </Button>
      <Button variant="contained" onClick={onAction} sx={{ gridArea: '1 / 4 / 5', '&&': { fontSize: 18 } }}>
        {action}
      </Button>
    </Box>
  );
}
