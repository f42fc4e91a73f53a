import { Box } from '@mui/material';
import { Fragment, type ReactNode } from 'react';

export type Fact = [name: ReactNode, value: ReactNode];

const LIST = {
  display: 'grid',
  gridTemplateColumns: 'fit-content(50%) 1fr',
  gap: '4px 16px',
  m: 0,
  overflowWrap: 'anywhere',
  '& dt': { color: 'text.secondary' },
  '& dd': { m: 0 },
};

/** Names beside values. Those without a value are left out. */
export function Facts({ facts }: { facts: Fact[] }): ReactNode {
  const filled = [...facts.entries()].filter(([, [, value]]) => value || value === 0);
  return (
    <Box component="dl" sx={LIST}>
      {filled.map(([position, [name, value]]) => (
        <Fragment key={position}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </Fragment>
      ))}
    </Box>
  );
}
