import { Alert, Button, type TextFieldProps } from '@mui/material';
import { Download, Upload } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { newDownload, pathOfChoice } from '../api/transfers.ts';
import { useText } from '../i18n/language.ts';
import { Field } from './Field.tsx';
import { notifyFailure } from './notices.ts';

interface Props extends Pick<TextFieldProps, 'name' | 'sx' | 'helperText'> {
  label: string;
  isFolder: boolean;
  value: string;
  onChange(path: string): void;
}

/** Sends a file or folder of this computer to the host, and gives the path of the copy. */
export function UploadField({ isFolder, value, onChange, ...props }: Props): ReactNode {
  const t = useText();
  const input = useRef<HTMLInputElement>(null);
  const [progress, setProgress] = useState<string>();
  // The form may have changed while the files were on their way.
  const change = useRef(onChange);
  change.current = onChange;

  async function send(files: File[]): Promise<void> {
    if (files.length === 0) return;
    change.current('');
    const path = await pathOfChoice(files, (sent) => setProgress(`${sent} / ${files.length}`)).catch(notifyFailure);
    setProgress(undefined);
    change.current(path ?? '');
  }

  const choose = (
    <Button startIcon={<Upload />} disabled={Boolean(progress)} onClick={() => input.current?.click()}>
      {t('Upload…', '上传…')}
    </Button>
  );
  return (
    <>
      <Field
        {...props}
        fullWidth
        value={progress ? t(`Uploading ${progress}`, `正在上传 ${progress}`) : value.replace(/^[^/]*\//, '')}
        slotProps={{ input: { readOnly: true, endAdornment: choose, sx: { '& button': { flexShrink: 0 } } } }}
      />
      <input
        hidden
        ref={input}
        type="file"
        {...(isFolder && { webkitdirectory: '' })}
        onChange={({ target }) => {
          void send([...(target.files ?? [])]);
          // Or choosing the same file again, after mending it, would do nothing.
          target.value = '';
        }}
      />
    </>
  );
}

/** Gives the path of an empty folder on the host. What a job writes there is downloaded when it is done. */
export function DownloadNote({ onChange }: Pick<Props, 'onChange'>): ReactNode {
  const t = useText();
  const change = useEffectEvent(onChange);
  useEffect(() => void newDownload().then(change, notifyFailure), []);
  return (
    <Alert severity="info" icon={<Download />}>
      {t('It is downloaded to this computer when it is ready.', '完成后将下载到本机。')}
    </Alert>
  );
}
