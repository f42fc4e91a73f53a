import { Button, Typography } from '@mui/material';
import { type ReactNode, useState } from 'react';
import type { Cup } from '../../main/panel/tastings.ts';
import { scoreFault } from '../../shared/panel/factor.ts';
import type { OutputOf } from '../api/client.ts';
import { useCommand, useQueryOf } from '../api/queries.ts';
import { Choice } from '../components/Choice.tsx';
import { Field } from '../components/Field.tsx';
import { FigureTable } from '../components/FigureTable.tsx';
import { FormDialog } from '../components/FormDialog.tsx';
import { Section } from '../components/Section.tsx';
import { dateTime } from '../i18n/format.ts';
import { useText } from '../i18n/language.ts';
import { typedScore } from './scoring/useSheet.ts';

type Scored = OutputOf<'tastings.scores'>;
type Target = { cup: Cup; attribute: number };

/** One taster's scores at a time, for the leader to check, type in or correct. */
export function ScoresPage({ tastingId }: { tastingId: number }): ReactNode {
  const t = useText();
  const [taster, setTaster] = useState(0);
  const [target, setTarget] = useState<Target>();
  const tasting = useQueryOf('tastings.scores', { tastingId }).data;
  if (!tasting) return null;

  const { tasters, samples, attributes, servings, corrections } = tasting;
  const score = (cup: Cup, attribute: number): ReactNode => (
    <>
      <Button
        color="inherit"
        aria-label={`${samples[cup.sample]} ${cup.replicate} ${attributes[attribute]}: ${cup.values[attribute] ?? '–'}`}
        onClick={() => setTarget({ cup, attribute })}
        sx={{ minWidth: 40, py: 0, fontWeight: 400 }}
      >
        {cup.values[attribute] ?? '–'}
      </Button>
      <Typography variant="body2" color="textSecondary" sx={{ whiteSpace: 'normal' }}>
        {cup.terms[attribute].join(t(', ', '、'))}
      </Typography>
    </>
  );
  const rows = servings
    .filter((cup) => cup.taster === taster)
    .map((cup) => [
      [cup.code, samples[cup.sample]].filter(Boolean).join(' · '),
      cup.replicate,
      ...attributes.map((_, place) => score(cup, place)),
    ]);
  const cups = new Map(servings.map((cup) => [cup.id, cup]));

  return (
    <>
      <Section
        title={t('Scores', '评分明细')}
        hint={t('Choose a score to change it.', '单击分数即可修改。')}
        actions={
          <Choice
            label={t('Taster', '审评员')}
            value={taster}
            options={[...tasters.entries()]}
            onChange={setTaster}
            sx={{ minWidth: 180 }}
          />
        }
      >
        <FigureTable
          label={tasters[taster]}
          head={[t('Sample', '样品'), t('Replicate', '重复'), ...attributes]}
          rows={rows}
        />
      </Section>
      {corrections.length > 0 && (
        <Section title={t('Corrections', '更正记录')}>
          <FigureTable
            label={t('Corrections, the newest first', '更正记录，最新在前')}
            head={[t('When', '时间'), t('Score', '评分'), t('Change', '更正'), t('Reason', '原因'), t('By', '操作员')]}
            words={[1, 2, 3, 4]}
            rows={corrections.map(({ madeAt, cupId, attribute, before, after, reason, operator }) => [
              ...[dateTime(madeAt), nameOf(tasting, { cup: cups.get(cupId) as Cup, attribute })],
              ...[`${before ?? '–'} → ${after ?? '–'}`, reason, operator ?? '–'],
            ])}
          />
        </Section>
      )}
      {target && <ScoreDialog tasting={tasting} target={target} onClose={() => setTarget(undefined)} />}
    </>
  );
}

function nameOf({ tasters, samples, attributes }: Scored, { cup, attribute }: Target): string {
  return `${tasters[cup.taster]} · ${samples[cup.sample]} (${cup.replicate}) · ${attributes[attribute]}`;
}

function ScoreDialog({ tasting, target, onClose }: { tasting: Scored; target: Target; onClose(): void }): ReactNode {
  const t = useText();
  const { cup, attribute } = target;
  const [typed, setTyped] = useState(String(cup.values[attribute] ?? ''));
  const [reason, setReason] = useState('');
  const save = useCommand('tastings.setScore');
  const closed = tasting.closedAt !== null;
  const value = typedScore(typed);
  const fault = tasting.scheme && value !== null ? scoreFault(tasting.scheme.factors[attribute], value) : undefined;
  const isWrong = Number.isNaN(value) || fault !== undefined;
  const change = { tastingId: tasting.id, cupId: cup.id, attribute, value, reason: closed ? reason : undefined };
  return (
    <FormDialog
      title={closed ? t('Correct a score', '更正评分') : t('Enter a score', '录入评分')}
      action={t('Save', '保存')}
      disabled={isWrong || (closed && !reason.trim())}
      onSubmit={() => save.mutate(change, { onSuccess: onClose })}
      onClose={onClose}
    >
      <Typography>{[nameOf(tasting, target), ...cup.terms[attribute]].join(' · ')}</Typography>
      <Field
        name="value"
        autoFocus
        label={t('Score', '分数')}
        value={typed}
        error={isWrong}
        helperText={fault && t(fault)}
        onFocus={(event) => event.target.select()}
        onType={setTyped}
      />
      {closed && <Field name="reason" label={t('Reason', '原因')} value={reason} onType={setReason} />}
    </FormDialog>
  );
}
