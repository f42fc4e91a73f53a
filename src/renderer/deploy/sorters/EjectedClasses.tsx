import type { ReactNode } from 'react';
import type { RunSummary } from '../../../main/models/runs.ts';
import { ASPECT_NAMES, describeEjection } from '../../../shared/line/behaviour.ts';
import { useCommand } from '../../api/queries.ts';
import { Check } from '../../components/Check.tsx';
import { Facts } from '../../components/Facts.tsx';
import { useProject } from '../../components/project.ts';
import { Section } from '../../components/Section.tsx';
import { Swatch } from '../../components/Swatch.tsx';
import { useText } from '../../i18n/language.ts';
import { ForeignMatter } from '../../train/auto/Ejection.tsx';
import { onlyFinds } from '../../train/figures.ts';

export function EjectedClasses({ run }: { run: RunSummary }): ReactNode {
  const t = useText();
  const project = useProject();
  const update = useCommand('classes.update');
  const classes = project.classes.filter(({ id }) => run.basis.classes.some((trained) => trained.id === id));
  if (onlyFinds(run) && !classes.some(({ eject }) => eject)) return <ForeignMatter />;
  if (classes.length === 0) return null;
  const limits = describeEjection(project.ejection);
  const hint = classes.some(({ eject }) => eject)
    ? t('A change reaches the sorters with the next push.', '修改将在下次下发时生效。')
    : t('None is ticked, so a sorter would let every class pass.', '尚未勾选任何类别，分选机将放行所有类别。');
  return (
    <Section title={t('Classes to eject', '剔除类别')} hint={hint}>
      {classes.map(({ id, name, colour, eject }) => (
        <Check
          key={id}
          checked={eject}
          onChange={(on) => update.mutate({ projectId: project.id, classId: id, eject: on })}
          label={
            <>
              <Swatch colour={colour} />
              {name}
            </>
          }
        />
      ))}
      <Facts
        facts={[
          [t(ASPECT_NAMES.threshold), t(limits.threshold)],
          [t(ASPECT_NAMES.novelty), t(limits.novelty)],
        ]}
      />
    </Section>
  );
}
