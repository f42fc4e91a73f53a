import { styled } from '@mui/material';

export const Key = styled('kbd')(({ theme }) => ({
  minWidth: 20,
  padding: '0 5px',
  border: `1px solid ${theme.palette.divider}`,
  borderRadius: 4,
  color: theme.palette.text.secondary,
  font: 'inherit',
  fontSize: 12,
  textAlign: 'center',
  whiteSpace: 'nowrap',
}));
