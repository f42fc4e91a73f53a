import { Box, Button, Checkbox, List, ListItem, ListItemButton, ListItemText, Stack, Typography } from '@mui/material';
import { Columns3, Table2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import type { RunSummary } from '../../../main/models/runs.ts';
import { dateTime } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';
import { leadOf } from '../figures.ts';
import { pathOf, useRunNames } from './naming.ts';

/** The project's runs, newest first. A paper's table is one entry. */
export function RunList({ runs, newest }: { runs: RunSummary[]; newest: RunSummary | undefined }): ReactNode {
  const t = useText();
  const names = useRunNames();
  const [location] = useLocation();
  const [ticked, setTicked] = useState<number[]>([]);
  const chosen = ticked.filter((id) => runs.some((run) => run.id === id));
  const current = location === '/train' && newest ? pathOf(newest) : location;
  if (runs.length === 0) return null;

  return (
    <>
      <Stack direction="row" sx={{ px: 1.5, pt: 1, alignItems: 'center', justifyContent: 'space-between' }}>
        <Typography variant="h3">{t('Models', '模型列表')}</Typography>
        <Button startIcon={<Columns3 />} disabled={chosen.length < 2} href={`#/train/compare/${chosen.join('+')}`}>
          {t('Compare', '对比')}
        </Button>
      </Stack>
      <List aria-label={t('Models', '模型列表')} sx={{ overflow: 'auto', minHeight: 160 }}>
        {[...Map.groupBy(runs, pathOf)].map(([path, [run, ...others]]) => (
          <ListItem key={path} disablePadding>
            <Box sx={{ width: 38, flex: 'none', display: 'grid', placeItems: 'center', color: 'text.secondary' }}>
              {run.comparison ? (
                <Table2 />
              ) : (
                <Checkbox
                  slotProps={{ input: { 'aria-label': `${t('Compare', '对比')}: ${names.number(run)}` } }}
                  checked={chosen.includes(run.id)}
                  onChange={(_, on) => setTicked(on ? [...chosen, run.id] : chosen.filter((id) => id !== run.id))}
                />
              )}
            </Box>
            <ListItemButton href={`#${path}`} selected={path === current} sx={{ px: 1, py: 0, gap: 1, minWidth: 0 }}>
              <ListItemText
                primary={names.recipe(run)}
                secondary={`${
                  run.comparison
                    ? (names.shortfall([run, ...others]) ?? t(`${others.length + 1} rows`, `${others.length + 1} 组`))
                    : names.number(run)
                } · ${dateTime(run.createdAt)}`}
                slotProps={{ primary: { noWrap: true }, secondary: { variant: 'caption' } }}
              />
              {!run.comparison && (
                <Typography noWrap sx={{ fontWeight: 600, flex: 'none' }}>
                  {run.basis.target !== null && 'R² '}
                  {leadOf(run)}
                </Typography>
              )}
            </ListItemButton>
          </ListItem>
        ))}
      </List>
    </>
  );
}
