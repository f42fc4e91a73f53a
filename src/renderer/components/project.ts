import { createContext, use } from 'react';
import type { Project } from '../../main/workspace/projects.ts';

export type { Project };

export const ProjectContext = createContext<Project | undefined>(undefined);

/** The open project. The shell shows a project's screens only when there is one, and remounts them when it changes. */
export function useProject(): Project {
  const project = use(ProjectContext);
  if (!project) throw new Error('This screen needs a project');
  return project;
}
