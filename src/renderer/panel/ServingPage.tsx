import { Button, LinearProgress, Stack, Typography } from '@mui/material';
import { Lock } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { text } from '../../shared/text.ts';
import { mediaUrl, type OutputOf } from '../api/client.ts';
import { useCommand, useQueryOf } from '../api/queries.ts';
import { Field } from '../components/Field.tsx';
import { FigureTable } from '../components/FigureTable.tsx';
import { FormDialog } from '../components/FormDialog.tsx';
import { PrintButton } from '../components/PrintButton.tsx';
import { Section } from '../components/Section.tsx';
import { useLanguage, useText } from '../i18n/language.ts';
import { PhonesSection } from './PhonesSection.tsx';
import { SlipsButton } from './SlipsButton.tsx';

type Tasting = OutputOf<'tastings.get'>;

const PRINTOUTS = [
  ['labels', text('Cup labels', '样杯标签')],
  ['serving', text('Serving sheet', '出样表')],
] as const;

/** The leader's page while a tasting is open. It shows no lot and no score, so tasters may look on. */
export function ServingPage({ tasting }: { tasting: Tasting }): ReactNode {
  const t = useText();
  const language = useLanguage();
  const [locking, setLocking] = useState(false);
  const [shownId, setShownId] = useState<number>();
  const shown = tasting.seats.find(({ id }) => id === shownId);
  const rows = tasting.seats.map(({ id, taster, cups, scores }) => {
    const all = cups * tasting.attributes.length;
    return [
      taster,
      <LinearProgress
        key="bar"
        aria-label={taster}
        variant="determinate"
        value={(100 * scores) / all}
        sx={{ minWidth: 240 }}
      />,
      `${scores} / ${all}`,
      <Button
        key="pass"
        aria-label={t(`Key and link of ${taster}`, `${taster}的口令和链接`)}
        onClick={() => setShownId(id)}
      >
        {t('Key and link', '口令和链接')}
      </Button>,
    ];
  });

  return (
    <>
      <Section
        title={t('Prepare', '备样')}
        hint={t(
          'The codes and the serving order are drawn. Give each taster their own slip.',
          '密码编号和出样顺序已生成。请将凭条分发给各审评员。',
        )}
      >
        <Stack direction="row" spacing={1}>
          {PRINTOUTS.map(([page, label]) => (
            <PrintButton
              key={page}
              variant="outlined"
              label={t(label)}
              url={mediaUrl('tastings.print', { tastingId: tasting.id, page, language })}
            />
          ))}
          <SlipsButton tastingId={tasting.id} />
        </Stack>
      </Section>
      <Stack direction="row" spacing={1.5}>
        <Section
          title={t('Score on this workstation', '在本工作站评分')}
          hint={t(
            'Tasters take turns here. Nothing but scoring works until you unlock it.',
            '审评员轮流在本机评分。解锁前只能评分，不能进行其他操作。',
          )}
          sx={{ flex: 2 }}
        >
          <Button variant="outlined" startIcon={<Lock />} onClick={() => setLocking(true)}>
            {t('Lock to scoring', '锁定为评分模式')}
          </Button>
        </Section>
        <PhonesSection />
      </Stack>
      <Section title={t('Progress', '评分进度')}>
        <FigureTable
          label={t('Tasters', '审评员')}
          head={[t('Taster', '审评员'), t('Progress', '进度'), t('Scores', '已评'), t('Admission', '凭条')]}
          rows={rows}
          words={[1]}
        />
      </Section>
      {locking && <LockDialog tastingId={tasting.id} onClose={() => setLocking(false)} />}
      {shown && <PassDialog seat={shown} onClose={() => setShownId(undefined)} />}
    </>
  );
}

function LockDialog({ tastingId, onClose }: { tastingId: number; onClose(): void }): ReactNode {
  const t = useText();
  const [pins, setPins] = useState(['', '']);
  const lock = useCommand('scoring.lock');
  return (
    <FormDialog
      operation="scoring.lock"
      title={t('Lock to scoring', '锁定为评分模式')}
      action={t('Lock', '锁定')}
      disabled={!/^\d{4,12}$/.test(pins[0]) || pins[0] !== pins[1]}
      onSubmit={() => lock.mutate({ tastingId, pin: pins[0] })}
      onClose={onClose}
    >
      <Typography>
        {t(
          'Each taster needs the key on their slip, so hand those out first.',
          '审评员须凭凭条上的口令评分，请先分发凭条。',
        )}
      </Typography>
      {[t('Leader’s PIN, 4 to 12 digits', '主评 PIN（4 至 12 位数字）'), t('The PIN again', '再次输入 PIN')].map(
        (label, place) => (
          <Field
            name="pin"
            key={label}
            autoFocus={place === 0}
            type="password"
            label={label}
            value={pins[place]}
            error={place === 1 && !pins[0].startsWith(pins[1])}
            onType={(typed) => setPins(pins.with(place, typed))}
            slotProps={{ htmlInput: { inputMode: 'numeric', autoComplete: 'off' } }}
          />
        ),
      )}
    </FormDialog>
  );
}

/** One taster's at a time, so that nobody scans another's. */
function PassDialog({ seat, onClose }: { seat: Tasting['seats'][number]; onClose(): void }): ReactNode {
  const t = useText();
  const renew = useCommand('phones.renew');
  const [renewing, setRenewing] = useState(false);
  const pass = useQueryOf('phones.links', { tastingId: seat.tastingId, seatId: seat.id }).data?.at(0);
  return (
    <FormDialog title={seat.taster} action={t('Done', '完成')} onSubmit={onClose} onClose={onClose}>
      <Typography variant="h2">{t(`Key at the workstation: ${seat.key}`, `工作站口令：${seat.key}`)}</Typography>
      {pass && <img src={pass.qr} alt={t('QR code of the link', '链接二维码')} height={280} />}
      <Typography color="textSecondary" sx={{ overflowWrap: 'anywhere' }}>
        {pass?.link ?? t('Let phones in to get a QR code.', '开启手机评分后将显示二维码。')}
      </Typography>
      <Button onClick={() => setRenewing(true)}>{t('Replace a lost key and link', '遗失？更换口令和链接')}</Button>
      {renewing && (
        <FormDialog
          title={t(`Replace the key and link of ${seat.taster}?`, `更换${seat.taster}的口令和链接？`)}
          action={t('Replace', '更换')}
          onSubmit={() => renew.mutate({ seatId: seat.id }, { onSuccess: () => setRenewing(false) })}
          onClose={() => setRenewing(false)}
        >
          {t(
            'Their slip stops working, and their phone can no longer send what waits on it. Saved scores stay.',
            '原凭条随即失效，其手机上待发送的评分将无法发送。已保存的评分不受影响。',
          )}
        </FormDialog>
      )}
    </FormDialog>
  );
}
