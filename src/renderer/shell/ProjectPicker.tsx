import { Button, Divider, Menu, MenuItem, Typography } from '@mui/material';
import { ChevronDown, Download, FlaskConical, FolderInput, Package, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import { openProject } from '../api/session.ts';
import type { Project } from '../components/project.ts';
import { useText } from '../i18n/language.ts';
import { packageDialog } from '../library/openPackageDialog.ts';
import { NewProjectDialog } from './NewProjectDialog.tsx';
import { useDemo } from './useDemo.ts';

export function ProjectPicker({ projects, project }: { projects: Project[]; project?: Project }): ReactNode {
  const t = useText();
  const [location, navigate] = useLocation();
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  const demo = useDemo();
  const [creating, setCreating] = useState(false);

  const open = (projectId: number): void => {
    // The rest of the route names a capture or a run of the project being left.
    navigate(`/${location.split('/')[1]}`);
    void openProject(projectId);
  };

  return (
    <>
      <Button
        color="inherit"
        aria-label={project && t(`Project: ${project.name}`, `项目：${project.name}`)}
        title={project?.name}
        endIcon={<ChevronDown />}
        onClick={(event) => setAnchor(event.currentTarget)}
        sx={{ px: 1.5, maxWidth: 420, minWidth: 120, flexShrink: 1, border: 1, borderColor: 'divider' }}
      >
        <Typography component="span" variant="inherit" noWrap>
          {project?.name ?? t('Choose a project', '选择项目')}
        </Typography>
      </Button>
      <Menu open={anchor !== null} anchorEl={anchor} onClick={() => setAnchor(null)} onClose={() => setAnchor(null)}>
        {projects.map(({ id, name }) => (
          <MenuItem key={id} selected={id === project?.id} onClick={() => open(id)}>
            <Typography variant="inherit" noWrap>
              {name}
            </Typography>
          </MenuItem>
        ))}
        <Divider />
        <MenuItem onClick={() => setCreating(true)} sx={{ gap: 1 }}>
          <Plus /> {t('New project', '新建项目')}
        </MenuItem>
        <MenuItem onClick={demo.open} sx={{ gap: 1 }}>
          <FlaskConical /> {t('Open the demo', '打开演示')}
        </MenuItem>
        <Divider />
        <MenuItem disabled={!project} onClick={() => packageDialog.set({ kind: 'export' })} sx={{ gap: 1 }}>
          <Download /> {t('Export project', '导出项目')}
        </MenuItem>
        <MenuItem onClick={() => packageDialog.set({ kind: 'import' })} sx={{ gap: 1 }}>
          <FolderInput /> {t('Import project', '导入项目')}
        </MenuItem>
        <MenuItem onClick={() => packageDialog.set({ kind: 'bundle' })} sx={{ gap: 1 }}>
          <Package /> {t('Import bundle', '导入模型包')}
        </MenuItem>
      </Menu>
      {creating && <NewProjectDialog onClose={() => setCreating(false)} />}
    </>
  );
}
