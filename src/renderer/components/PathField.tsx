import type { TextFieldProps } from '@mui/material';
import { FolderOpen } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { PathKind } from '../../shared/desktop.ts';
import { useVisitor } from '../api/visitor.ts';
import { useText } from '../i18n/language.ts';
import { Field } from './Field.tsx';
import { FolderBrowser } from './FolderBrowser.tsx';
import { IconAction } from './IconAction.tsx';
import { DownloadNote, UploadField } from './TransferField.tsx';

interface Props extends Pick<TextFieldProps, 'name' | 'sx' | 'autoFocus' | 'helperText'> {
  label: string;
  /** `save` is the folder that an export goes to. */
  kind: PathKind | 'save';
  value: string;
  onChange(path: string): void;
}

/** At the host a path, typed or browsed for. At another computer an upload, or a download to come. */
export function PathField({ kind, ...props }: Props): ReactNode {
  const { atHost } = useVisitor();
  if (atHost) return <HostPathField kind={kind === 'save' ? 'folder' : kind} {...props} />;
  return kind === 'save' ? <DownloadNote {...props} /> : <UploadField isFolder={kind === 'folder'} {...props} />;
}

function HostPathField({ kind, value, onChange, ...props }: Props & { kind: PathKind }): ReactNode {
  const t = useText();
  const [browsing, setBrowsing] = useState(false);
  const choose = (path: string | undefined): void => {
    setBrowsing(false);
    if (path) onChange(path);
  };
  const browse = (): void => void (window.desktop?.choosePath(kind, value).then(choose) ?? setBrowsing(true));
  const button = <IconAction icon={FolderOpen} label={t('Browse', '浏览')} edge="end" onClick={browse} />;

  return (
    <>
      <Field
        fullWidth
        value={value}
        onType={onChange}
        slotProps={{ input: { endAdornment: button }, htmlInput: { spellCheck: false } }}
        {...props}
      />
      {browsing && <FolderBrowser kind={kind} startAt={value} onClose={choose} />}
    </>
  );
}
