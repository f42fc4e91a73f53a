import { Box, Button, ButtonBase, ClickAwayListener, Paper, Popper, Stack, Tooltip, Typography } from '@mui/material';
import { useStore } from '@nanostores/react';
import { ArrowRight, Circle, CircleCheck, CircleDot, X } from 'lucide-react';
import { atom } from 'nanostores';
import { type ReactNode, useEffect, useState } from 'react';
import { useQueryOf } from '../api/queries.ts';
import { useMay, useVisitor } from '../api/visitor.ts';
import { KEEPS_FOCUS } from '../components/clicks.ts';
import { IconAction } from '../components/IconAction.tsx';
import type { Project } from '../components/project.ts';
import { useText } from '../i18n/language.ts';
import { demoSteps, type Step, stepsOf } from './steps.ts';

/** Whether the list of steps is open, and whether as the demo's introduction. */
export const stepList = atom<'steps' | 'demo' | undefined>();
const close = (): void => stepList.set(undefined);

const METER = { gap: '3px', px: 1, height: 30, flex: 'none', borderRadius: 1, '&:hover': { bgcolor: 'action.hover' } };

/** Where the project stands, and a link to the one thing to do next. */
export function ProjectSteps({ project }: { project: Project }): ReactNode {
  const t = useText();
  const standing = useQueryOf('projects.standing', { projectId: project.id }).data;
  const worker = { atHost: useVisitor().atHost, isEngineer: useMay('engineer') };
  const shown = useStore(stepList);
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  if (!standing) return null;

  const { steps, next } = stepsOf(standing, worker);
  const tally = `${steps.filter(({ done }) => done).length}/${steps.length}`;
  const name = t(`Progress: ${tally} steps`, `项目进度：${tally} 步`);
  return (
    <>
      <Tooltip title={shown ? '' : name}>
        <ButtonBase
          ref={setAnchor}
          aria-label={name}
          aria-expanded={Boolean(shown)}
          onClick={() => stepList.set(shown ? undefined : 'steps')}
          sx={METER}
          {...KEEPS_FOCUS}
        >
          {steps.map((step) => (
            <Box
              key={step.title.en}
              component="span"
              sx={{ width: 10, height: 5, borderRadius: 1, bgcolor: step.done ? 'primary.main' : 'action.disabled' }}
            />
          ))}
          <Typography variant="caption" color="textSecondary" sx={{ pl: 0.5 }}>
            {tally}
          </Typography>
        </ButtonBase>
      </Tooltip>
      {shown && anchor && (
        <StepList
          anchor={anchor}
          steps={shown === 'demo' ? demoSteps(steps) : steps}
          next={next}
          ofDemo={shown === 'demo'}
        />
      )}
      {next && (
        <Button href={`#${next.path}`} endIcon={<ArrowRight />} {...KEEPS_FOCUS}>
          {t('Next: ', '下一步：') + t(next.action)}
        </Button>
      )}
    </>
  );
}

interface ListProps {
  anchor: HTMLElement;
  steps: Step[];
  next?: Step;
  ofDemo: boolean;
}

/** Not modal, so that a click on the screen behind it both closes it and acts. */
function StepList({ anchor, steps, next, ofDemo }: ListProps): ReactNode {
  const t = useText();
  useEffect(() => {
    const onKey = ({ key }: KeyboardEvent): unknown => key === 'Escape' && close();
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);
  const title = ofDemo
    ? t('What the demo built, and what to try', '演示做了什么，可以试什么')
    : t('From pictures to a sorter', '从图片到分选机');
  return (
    <Popper open disablePortal role="none" anchorEl={anchor} placement="bottom" sx={{ zIndex: 'drawer' }}>
      <ClickAwayListener onClickAway={({ target }) => anchor.contains(target as Node) || close()}>
        <Paper component="section" aria-label={title} elevation={8} sx={{ mt: 1, p: 2, pt: 1.5, width: 560 }}>
          <Stack direction="row" sx={{ alignItems: 'center', justifyContent: 'space-between' }}>
            <Typography variant="h2">{title}</Typography>
            <IconAction icon={X} label={t('Close', '关闭')} onClick={close} />
          </Stack>
          <Stack component="ol" spacing={1} sx={{ m: 0, mt: 1, p: 0 }}>
            {steps.map((step) => (
              <StepRow key={step.title.en} step={step} isNext={step === next} />
            ))}
          </Stack>
        </Paper>
      </ClickAwayListener>
    </Popper>
  );
}

function StepRow({ step: { title, done, note, action, path }, isNext }: { step: Step; isNext: boolean }): ReactNode {
  const t = useText();
  const Pending = isNext ? CircleDot : Circle;
  return (
    <Stack
      component="li"
      direction="row"
      aria-current={isNext ? 'step' : undefined}
      sx={{ gap: 1.5, alignItems: 'center', color: done || isNext ? 'primary.main' : 'text.secondary' }}
    >
      {done ? <CircleCheck size={20} role="img" aria-label={t('Done', '已完成')} /> : <Pending size={20} />}
      <Box sx={{ flex: 1 }}>
        <Typography variant="h3" color="textPrimary">
          {t(title)}
        </Typography>
        <Typography color="textSecondary">{t(note)}</Typography>
      </Box>
      <Button href={`#${path}`} variant={isNext ? 'contained' : 'text'} onClick={close}>
        {t(action)}
      </Button>
    </Stack>
  );
}
