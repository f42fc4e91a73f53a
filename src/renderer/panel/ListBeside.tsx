import { List, ListItem, ListItemButton, ListItemText, Stack } from '@mui/material';
import type { ReactNode } from 'react';

interface Props<Key> {
  label: string;
  items: { key: Key; name: string; detail: string }[];
  chosen: NoInfer<Key>;
  onChoose(key: NoInfer<Key>): void;
  /** Above the list. */
  actions?: ReactNode;
  children: ReactNode;
}

/** A list on the left, and the page of its chosen item beside it. */
export function ListBeside<Key extends string | number>({
  label,
  items,
  chosen,
  onChoose,
  actions,
  children,
}: Props<Key>): ReactNode {
  return (
    <Stack direction="row" sx={{ flex: 1, minHeight: 0 }}>
      <Stack sx={{ width: 240, flex: 'none', borderRight: 1, borderColor: 'divider', bgcolor: 'background.paper' }}>
        {actions && (
          <Stack direction="row" spacing={1} sx={{ p: 1 }}>
            {actions}
          </Stack>
        )}
        <List aria-label={label} disablePadding sx={{ overflowY: 'auto' }}>
          {items.map(({ key, name, detail }) => (
            <ListItem key={key} disablePadding>
              <ListItemButton selected={key === chosen} aria-current={key === chosen} onClick={() => onChoose(key)}>
                <ListItemText primary={name} secondary={detail} sx={{ overflowWrap: 'anywhere' }} />
              </ListItemButton>
            </ListItem>
          ))}
        </List>
      </Stack>
      <Stack
        key={chosen}
        spacing={1.5}
        sx={{ flex: 1, minWidth: 0, p: 1.5, overflowY: 'auto', '& > *': { flexShrink: 0 } }}
      >
        {children}
      </Stack>
    </Stack>
  );
}
