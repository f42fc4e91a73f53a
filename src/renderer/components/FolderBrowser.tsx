import { Button, List, ListItemButton, Stack, Typography } from '@mui/material';
import { ArrowUp, File, Folder, HardDrive } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { PathKind } from '../../shared/desktop.ts';
import { useQueryOf } from '../api/queries.ts';
import { useText } from '../i18n/language.ts';
import { FormDialog } from './FormDialog.tsx';
import { IconAction } from './IconAction.tsx';

interface Props {
  kind: PathKind;
  startAt: string;
  onClose(path?: string): void;
}

/** Stands in for the native dialog in a browser. */
export function FolderBrowser({ kind, startAt, onClose }: Props): ReactNode {
  const t = useText();
  const [path, setPath] = useState(startAt);
  const { data } = useQueryOf('folders.list', { path }, { keepPrevious: true, live: false });

  return (
    <FormDialog
      width="sm"
      title={kind === 'folder' ? t('Choose a folder', '选择文件夹') : t('Choose a file', '选择文件')}
      action={t('Choose', '选择')}
      disabled={kind === 'file'}
      onSubmit={() => onClose(data?.folder)}
      onClose={() => onClose()}
    >
      <Stack direction="row" spacing={1} sx={{ alignItems: 'center' }}>
        <IconAction icon={ArrowUp} label={t('Up one folder', '上一级')} onClick={() => setPath(data?.parent ?? '')} />
        <Typography noWrap>{data?.folder}</Typography>
      </Stack>
      {data && data.drives.length > 0 && (
        <Stack direction="row" role="group" aria-label={t('Drives', '磁盘')} sx={{ flexWrap: 'wrap' }}>
          {data.drives.map((drive) => (
            <Button key={drive} startIcon={<HardDrive />} onClick={() => setPath(drive)}>
              {drive}
            </Button>
          ))}
        </Stack>
      )}
      <List component="div" sx={{ height: 340, overflow: 'auto', border: 1, borderColor: 'divider', borderRadius: 1 }}>
        {data?.entries.map((entry) => (
          <ListItemButton
            key={entry.path}
            disabled={kind === 'folder' && !entry.isFolder}
            onClick={() => (entry.isFolder ? setPath(entry.path) : onClose(entry.path))}
            sx={{ gap: 1 }}
          >
            {entry.isFolder ? <Folder /> : <File />} {entry.name}
          </ListItemButton>
        ))}
      </List>
    </FormDialog>
  );
}
