import { Button, Paper, Stack, Typography } from '@mui/material';
import { Info } from 'lucide-react';
import type { ReactNode } from 'react';
import { furtherFields, type Inspection } from '../../../shared/inspection/result.ts';
import { useCommand, useQueryOf } from '../../api/queries.ts';
import { Choice } from '../../components/Choice.tsx';
import { JobProgress } from '../../components/JobProgress.tsx';
import { useProject } from '../../components/project.ts';
import { count, significant } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';
import type { Judging } from '../lot/useJudging.ts';
import { ReportButton } from '../reports/ReportButton.tsx';
import { Limits } from './Limits.tsx';
import { Colour, FieldFigures, GradeOrNumber, PartFigures, SizeDistribution } from './Measures.tsx';
import { Shares } from './Shares.tsx';
import { VerdictBanner } from './VerdictBanner.tsx';

interface Props {
  lot: string | null;
  inspection: Inspection | undefined;
  judging: Judging;
}

export function ResultPanel({ lot, inspection, judging }: Props): ReactNode {
  const t = useText();
  return (
    <Paper
      square
      elevation={0}
      sx={{ display: 'flex', flexDirection: 'column', borderLeft: 1, borderColor: 'divider' }}
    >
      <VerdictBanner lot={lot} inspection={inspection} busy={judging.running} />
      <Stack role="region" tabIndex={0} aria-label={t('Result', '检验结果')} sx={{ flex: 1, overflowY: 'auto' }}>
        {inspection && <Findings inspection={inspection} />}
      </Stack>
      <Stack
        spacing={1}
        sx={{ p: 1.5, borderTop: 1, borderColor: 'divider', overflowWrap: 'anywhere', '&:empty': { display: 'none' } }}
      >
        <JobProgress status={judging.status} />
        {inspection && inspection.waiting > 0 && !judging.running && (
          <Button
            variant="outlined"
            onClick={() =>
              judging.start({ projectId: inspection.projectId, lot: inspection.lot, lotId: inspection.lotId })
            }
          >
            {t('Judge the waiting portions', '检验待检样品')}
          </Button>
        )}
        {inspection && (
          <ReportButton
            projectId={inspection.projectId}
            lotId={inspection.lotId}
            present={inspection}
            disabled={inspection.portions.length === 0 || inspection.waiting > 0 || judging.running}
          />
        )}
      </Stack>
    </Paper>
  );
}

function Findings({ inspection }: { inspection: Inspection }): ReactNode {
  const t = useText();
  const { subject } = useProject();
  const { portions, pieces, overruled, grams, panel, notes, limits, sizes, colour } = inspection;
  const counted = portions.filter((portion) => portion.pieces !== null && portion.doubts.length === 0).length;
  const ofAll = counted < portions.length ? `${counted} / ${portions.length}` : counted;
  const facts = [
    t(`Portions ${ofAll}`, `样品 ${ofAll} 份`),
    subject === 'many' && t(`Pieces ${count(pieces)}`, `物料 ${count(pieces)} 个`),
    overruled > 0 && t(`Overruled ${overruled}`, `改判 ${overruled} 个`),
    grams !== null && `${significant(grams)} g`,
    panel !== null && t(`Panel ${panel.toFixed(1)}`, `审评 ${panel.toFixed(1)} 分`),
  ];
  return (
    <>
      <Stack spacing={0.75} sx={{ px: 2, pt: 2, pb: 1.25 }}>
        <SpecificationChoice inspection={inspection} />
        <Typography color="textSecondary">{facts.filter(Boolean).join(' · ')}</Typography>
        {notes.map((note) => (
          <Stack key={note.en} role="note" direction="row" spacing={0.75} sx={{ color: 'info.main' }}>
            <Info size={15} style={{ marginTop: 2 }} />
            <Typography>{t(note)}</Typography>
          </Stack>
        ))}
      </Stack>
      {pieces > 0 && (
        <>
          <GradeOrNumber inspection={inspection} />
          <Limits limits={limits} />
          {subject !== 'whole' && <Shares inspection={inspection} />}
          {furtherFields(inspection).map((field) => (
            <FieldFigures key={field.id} field={field} />
          ))}
          {inspection.parts?.map((part) => (
            <PartFigures key={part.id} part={part} />
          ))}
          {sizes && <SizeDistribution sizes={sizes} />}
          {colour && <Colour colour={colour} />}
        </>
      )}
    </>
  );
}

function SpecificationChoice({
  inspection: { projectId, lotId, specification },
}: {
  inspection: Inspection;
}): ReactNode {
  const t = useText();
  const stored = useQueryOf('specifications.list', { projectId }).data;
  const specify = useCommand('inspection.specify');
  if (!stored) return null;
  if (stored.length === 0 && !specification) {
    return (
      <Button variant="outlined" href="#/inspect/specifications">
        {t('Write a specification', '制定质量标准')}
      </Button>
    );
  }
  // One from a file is not among those stored.
  const unlisted = specification && !stored.some(({ id }) => id === specification.id);
  return (
    <Choice<number | 'unlisted' | null>
      label={t('Specification', '质量标准')}
      value={unlisted ? 'unlisted' : (specification?.id ?? null)}
      options={[
        [null, t('None', '无')],
        ...(unlisted ? [['unlisted', specification.name] as const] : []),
        ...stored.map(({ id, name }) => [id, name] as const),
      ]}
      onChange={(specificationId) =>
        specificationId === 'unlisted' || specify.mutate({ projectId, lotId, specificationId })
      }
    />
  );
}
