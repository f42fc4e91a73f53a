import { Alert, Button, Stack } from '@mui/material';
import { BrainCircuit } from 'lucide-react';
import { type ReactNode, use, useState } from 'react';
import { text } from '../../shared/text.ts';
import { useCommand, useQueryOf } from '../api/queries.ts';
import { Check } from '../components/Check.tsx';
import { EmptyState } from '../components/EmptyState.tsx';
import { FigureTable } from '../components/FigureTable.tsx';
import { notify } from '../components/notices.ts';
import { type Project, ProjectContext } from '../components/project.ts';
import { Section } from '../components/Section.tsx';
import { useText } from '../i18n/language.ts';
import { ModelMember } from './results/ModelMember.tsx';

export function TrainingPage({ tastingId }: { tastingId: number }): ReactNode {
  const t = useText();
  const project = use(ProjectContext);
  if (!project) {
    return (
      <EmptyState
        icon={BrainCircuit}
        title={t('No project yet', '还没有项目')}
        hint={t(
          'Start a project and photograph these lots; their grades can then label the pictures.',
          '请先新建项目并拍摄这些批次，即可用审评等级标注图片。',
        )}
      >
        <Button variant="contained" href="#/library">
          {t('Start a project', '新建项目')}
        </Button>
      </EmptyState>
    );
  }
  return (
    <>
      <GradeLabels tastingId={tastingId} project={project} />
      <ModelMember tastingId={tastingId} projectId={project.id} />
    </>
  );
}

function GradeLabels({ tastingId, project }: { tastingId: number; project: Project }): ReactNode {
  const t = useText();
  const [replace, setReplace] = useState(false);
  const label = useCommand('tastings.label');
  const input = { tastingId, projectId: project.id };
  const preview = useQueryOf('tastings.previewLabels', input).data;
  if (!preview) return null;

  const title = t(`Grades as labels in ${project.name}`, `用等级标注“${project.name}”`);
  if (preview.obstacle) return <Section title={title} hint={t(preview.obstacle)} />;
  const [free, differing] = (['free', 'differing'] as const).map((kind) =>
    preview.lots.reduce((all, lot) => all + lot[kind], 0),
  );
  const changes = free + (replace ? differing : 0);
  const done = ({ labelled }: { labelled: number }): void =>
    notify(text(`Labelled: ${labelled}`, `已标注 ${labelled} 个`));

  return (
    <Section
      title={title}
      hint={t(
        'Each label remembers this tasting, follows its corrections, and can be undone on the Label screen. To learn the total instead, choose “Panel score” as the target on the Train screen.',
        '标注会记录来源于本次审评，随更正自动更新，并可在“标注”页撤销。如需学习总分，请在“训练”页选择“审评总分”作为目标。',
      )}
    >
      <Stack spacing={1}>
        <Stack direction="row" spacing={2} sx={{ alignItems: 'center' }}>
          <Button
            variant="contained"
            disabled={changes === 0 || label.isPending}
            onClick={() => label.mutate({ ...input, replace }, { onSuccess: done })}
          >
            {t(`Label ${changes} from the grades`, `按等级标注 ${changes} 个`)}
          </Button>
          {differing > 0 && (
            <Check
              checked={replace}
              onChange={setReplace}
              label={t(`Also replace the ${differing} labels that differ`, `同时替换 ${differing} 个不同的已有标注`)}
            />
          )}
        </Stack>
        {preview.lots.every((lot) => lot.free + lot.agreeing + lot.differing === 0) && (
          <Alert severity="info">
            {t('This project has no pictures of the graded lots yet.', '此项目中还没有已定级批次的图片。')}
          </Alert>
        )}
        <FigureTable
          label={t('Labels by lot', '各批次的标注')}
          head={[
            t('Lot', '批次'),
            t('Grade', '等级'),
            t('To label', '待标注'),
            t('Labelled so', '标注相同'),
            t('Labelled otherwise', '标注不同'),
          ]}
          words={[1]}
          rows={preview.lots.map((lot) => [lot.lot, lot.grade ?? '–', lot.free, lot.agreeing, lot.differing])}
        />
      </Stack>
    </Section>
  );
}
