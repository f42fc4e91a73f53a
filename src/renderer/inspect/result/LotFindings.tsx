import { Typography } from '@mui/material';
import type { ReactNode } from 'react';
import type { Inspection } from '../../../shared/inspection/result.ts';
import { methodName } from '../../../shared/modelRoles.ts';
import { percent } from '../../../shared/percent.ts';
import { useQueryOf } from '../../api/queries.ts';
import { JobProgress } from '../../components/JobProgress.tsx';
import { useText } from '../../i18n/language.ts';
import { useJudging } from '../lot/useJudging.ts';
import { Shares } from './Shares.tsx';

function Findings({ inspection }: { inspection: Inspection & { project: string } }): ReactNode {
  const t = useText();
  const { project, lot, method, grade, value, waiting, pieces, reasons, notes } = inspection;
  const judging = useJudging(lot, inspection);
  const headline = grade
    ? `${grade.name} · ${t('probability', '概率')} ${percent(grade.confidence, 0)}`
    : value && `${method.target} ${value.value.toPrecision(4)}`;
  return (
    <div>
      <Typography color="textSecondary">{`${project} · ${t(methodName(method))}`}</Typography>
      <JobProgress status={judging.status} />
      {waiting === 0 && (
        <>
          {headline ? (
            <Typography sx={{ fontSize: 16, fontWeight: 600 }}>{headline}</Typography>
          ) : (
            <Shares inspection={inspection} />
          )}
          {[...(pieces === 0 ? reasons : []), ...notes].map((words) => (
            <Typography key={words.en} color="textSecondary">
              {t(words)}
            </Typography>
          ))}
        </>
      )}
    </div>
  );
}

/** A lot's grade or composition by each project's released method, which training does not change. */
export function LotFindings({ lotId }: { lotId: number }): ReactNode {
  const t = useText();
  const inspections = useQueryOf('inspection.ofLot', { lotId }).data;
  if (inspections?.length === 0) {
    return (
      <Typography color="textSecondary">
        {t(
          'Not inspected. Photograph it in a project whose method was released on the Inspect screen.',
          '尚未检验。请在已发布检验方法的项目中采集该批次的图片。',
        )}
      </Typography>
    );
  }
  return inspections?.map((inspection) => <Findings key={inspection.projectId} inspection={inspection} />);
}
