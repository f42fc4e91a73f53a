import { Button, Stack } from '@mui/material';
import { type FormEvent, type ReactNode, useState } from 'react';
import { useCommand, useQueryOf } from '../api/queries.ts';
import { Field } from '../components/Field.tsx';
import { Section } from '../components/Section.tsx';
import { useText } from '../i18n/language.ts';

export function MirrorSettings(): ReactNode {
  const t = useText();
  const { data } = useQueryOf('backbones.mirror', {});
  const { mutate } = useCommand('backbones.setMirror');
  const [typed, setTyped] = useState<string>();
  if (!data) return null;
  const mirror = typed ?? data.mirror;

  function save(event: FormEvent): void {
    event.preventDefault();
    mutate({ mirror });
  }

  return (
    <Section title={t('Downloads', '下载')}>
      <Stack component="form" direction="row" spacing={1} onSubmit={save} sx={{ alignItems: 'start' }}>
        <Field
          fullWidth
          name="mirror"
          label={t('Mirror of Hugging Face', 'Hugging Face 镜像站')}
          placeholder="https://"
          helperText={
            data.overridden
              ? t('HF_ENDPOINT is set on this computer, and is used instead.', '本机已设置 HF_ENDPOINT，以其为准。')
              : t(
                  'For pretrained networks, where Hugging Face is out of reach. Every download is verified.',
                  '连不上 Hugging Face 时，从镜像站下载预训练网络。下载的文件都会校验。',
                )
          }
          value={mirror}
          onType={setTyped}
        />
        <Button type="submit" disabled={mirror.trim() === data.mirror}>
          {t('Save mirror', '保存镜像站')}
        </Button>
      </Stack>
    </Section>
  );
}
