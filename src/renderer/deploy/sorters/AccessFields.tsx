import type { ReactNode } from 'react';
import type { TransportName } from '../../../main/line/transports/address.ts';
import { SECRET_IN_FILE } from '../../../shared/line/terms.ts';
import { type Text, text } from '../../../shared/text.ts';
import { Check } from '../../components/Check.tsx';
import { Choice } from '../../components/Choice.tsx';
import { Field } from '../../components/Field.tsx';
import { PathField } from '../../components/PathField.tsx';
import { useText } from '../../i18n/language.ts';
import type { ListedSorter } from './useSorters.ts';

export interface AccessDraft {
  transport: TransportName;
  /** A folder, or a URL without its scheme. */
  place: string;
  /** Only ever typed here: the engine never sends a stored one back. */
  secret: string;
  keyFile: string;
  allowPlain: boolean;
}

const TRANSPORTS: Record<TransportName, { name: Text; example: string }> = {
  https: {
    name: text('LeafLab runtime (leaflab sorter)', 'LeafLab 分选程序（leaflab sorter）'),
    example: '192.168.1.20:7443',
  },
  sftp: { name: text('SFTP', 'SFTP'), example: 'line@192.168.1.20/srv/models' },
  ftps: { name: text('FTPS', 'FTPS'), example: 'line@192.168.1.20/models' },
  ftp: { name: text('FTP, unencrypted', 'FTP（不加密）'), example: 'line@192.168.1.20/models' },
  folder: { name: text('Folder: a share or a USB stick', '文件夹（共享文件夹或 U 盘）'), example: '' },
};

interface Props {
  draft: AccessDraft;
  stored?: Pick<ListedSorter, 'hasSecret' | 'inKeyStore'>;
  onChange(change: Partial<AccessDraft>): void;
}

export function AccessFields({
  draft: { transport, place, secret, keyFile, allowPlain },
  stored,
  onChange,
}: Props): ReactNode {
  const t = useText();
  const options = Object.entries(TRANSPORTS).map(([key, { name }]) => [key as TransportName, t(name)] as const);
  const choice = (
    <Choice
      label={t('Reached by', '连接方式')}
      value={transport}
      options={options}
      onChange={(transport) => onChange({ transport })}
    />
  );
  if (transport === 'folder') {
    return (
      <>
        {choice}
        <PathField
          name="address"
          kind="folder"
          label={t('Folder', '文件夹')}
          value={place}
          onChange={(place) => onChange({ place })}
        />
      </>
    );
  }
  const password = transport === 'sftp' && keyFile ? t("The key's passphrase", '私钥口令') : t('Password', '密码');
  return (
    <>
      {choice}
      <Field
        name="address"
        label={t('Address', '地址')}
        placeholder={TRANSPORTS[transport].example}
        value={place}
        onType={(typed) => onChange({ place: typed })}
        slotProps={{ input: { startAdornment: `${transport}://` }, htmlInput: { spellCheck: false } }}
      />
      {transport === 'sftp' && (
        <PathField
          name="keyFile"
          kind="file"
          label={t('Private key, if any', '私钥文件（可选）')}
          value={keyFile}
          onChange={(keyFile) => onChange({ keyFile })}
        />
      )}
      <Field
        name="secret"
        type="password"
        autoComplete="new-password"
        label={transport === 'https' ? t('Token', '令牌') : password}
        value={secret}
        onType={(typed) => onChange({ secret: typed })}
        helperText={
          stored?.hasSecret
            ? t('Leave it empty to keep the stored one. ', '留空则沿用已保存的内容。') +
              (stored.inKeyStore ? '' : t(SECRET_IN_FILE))
            : (transport === 'https'
                ? t('The sorter names its file as it starts. ', '分选程序启动时会显示令牌文件的位置。')
                : '') +
              t(
                'Kept for your account on this computer, never in the workspace.',
                '仅保存在本机您的账户下，不会写入工作区。',
              )
        }
      />
      {transport === 'ftp' && (
        <Check
          checked={allowPlain}
          onChange={(allowPlain) => onChange({ allowPlain })}
          label={t('I accept that the password and the model travel unencrypted', '我接受密码和模型以明文传输')}
        />
      )}
    </>
  );
}
