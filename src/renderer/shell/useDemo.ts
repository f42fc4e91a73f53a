import { useLocation } from 'wouter';
import { type JobStatus, useJob } from '../api/jobs.ts';
import { openProject } from '../api/session.ts';
import { useLanguage } from '../i18n/language.ts';
import { stepList } from './ProjectSteps.tsx';

/** Builds the simulated demo project, if need be, and ends on its inspected lot, with a list of what to try. */
export function useDemo(): { status: JobStatus | undefined; open(): Promise<void> } {
  const language = useLanguage();
  const [, navigate] = useLocation();
  const { status, running, start } = useJob('demo.build');
  return {
    status,
    async open() {
      const demo = running ? undefined : await start({ language });
      if (!demo) return;
      // The project first, since the lot in hand is kept for each.
      await openProject(demo.projectId);
      navigate(`/inspect/lot/${demo.lotId}`);
      stepList.set('demo');
    },
  };
}
