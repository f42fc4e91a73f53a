import { Box, Button, Chip, Stack, Typography, useTheme } from '@mui/material';
import { Moon, Sun, UserRound } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import icon from '../../../resources/icon.svg';
import type { Operator } from '../../main/upkeep/people/people.ts';
import { useCommand } from '../api/queries.ts';
import { useVisitor } from '../api/visitor.ts';
import { IconAction } from '../components/IconAction.tsx';
import type { Project } from '../components/project.ts';
import { HelpButton } from '../help/HelpButton.tsx';
import type { Topic } from '../help/topics.ts';
import { useText } from '../i18n/language.ts';
import { LanguageButton } from './LanguageButton.tsx';
import { PersonMenu } from './PersonMenu.tsx';
import { ProjectPicker } from './ProjectPicker.tsx';
import { ProjectSteps } from './ProjectSteps.tsx';
import { RunningJobs } from './RunningJobs.tsx';
import { ShiftDialog } from './ShiftDialog.tsx';

interface Props {
  projects: Project[];
  project?: Project;
  operators: Operator[];
  operator?: Operator;
  helpTopic: Topic;
}

const BAR = { gridColumn: '1 / -1', height: 44, px: 1.5, alignItems: 'center', bgcolor: 'background.paper' };

export function TopBar({ projects, project, operators, operator, helpTopic }: Props): ReactNode {
  const t = useText();
  const { person } = useVisitor();
  const dark = useTheme().palette.mode === 'dark';
  const prefer = useCommand('preferences.set').mutate;
  const [changingShift, setChangingShift] = useState(false);

  return (
    <Stack component="header" direction="row" spacing={1} sx={{ ...BAR, borderBottom: 1, borderColor: 'divider' }}>
      <img src={icon} alt="" width={24} height={24} />
      <Typography variant="h2" component="h1" sx={{ pr: 1 }}>
        LeafLab
      </Typography>
      {projects.length > 0 && <ProjectPicker projects={projects} project={project} />}
      {project?.simulated && <Chip color="warning" variant="outlined" label={t('Simulated data', '模拟数据')} />}
      {project && <ProjectSteps project={project} />}
      <Box sx={{ flex: 1 }} />
      <RunningJobs />
      {person ? (
        <PersonMenu {...person} />
      ) : (
        <Button color="inherit" startIcon={<UserRound />} onClick={() => setChangingShift(true)}>
          {operator?.name ?? t('Who is working?', '选择操作员')}
        </Button>
      )}
      <LanguageButton />
      <IconAction
        icon={dark ? Sun : Moon}
        label={dark ? t('Light theme', '浅色主题') : t('Dark theme', '深色主题')}
        onClick={() => prefer({ theme: dark ? 'light' : 'dark' })}
      />
      <HelpButton topic={helpTopic} />
      {changingShift && <ShiftDialog operators={operators} onClose={() => setChangingShift(false)} />}
    </Stack>
  );
}
