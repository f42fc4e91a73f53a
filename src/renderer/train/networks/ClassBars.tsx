import { Box, Stack, Typography } from '@mui/material';
import type { ReactNode } from 'react';
import { percent } from '../../../shared/percent.ts';

interface Props {
  classes: readonly { name: string; colour: string }[];
  probabilities: readonly number[];
}

const MOST_SHOWN = 6;

/** The likeliest classes, each with a bar as long as its probability. */
export function ClassBars({ classes, probabilities }: Props): ReactNode {
  const ranked = classes
    .map((each, place) => ({ ...each, probability: probabilities[place] }))
    .sort((a, b) => b.probability - a.probability);
  return (
    <Stack component="ol" spacing={0.5} sx={{ m: 0, p: 0, listStyle: 'none' }}>
      {ranked.slice(0, MOST_SHOWN).map(({ name, colour, probability }) => (
        <li key={name}>
          <Stack direction="row" spacing={1} sx={{ justifyContent: 'space-between' }}>
            <Typography noWrap>{name}</Typography>
            <Typography color="textSecondary">{percent(probability)}</Typography>
          </Stack>
          <Box sx={{ bgcolor: 'action.hover' }}>
            <div style={{ height: 3, width: percent(probability), background: colour }} />
          </Box>
        </li>
      ))}
    </Stack>
  );
}
