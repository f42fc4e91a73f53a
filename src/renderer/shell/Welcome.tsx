import { Button } from '@mui/material';
import { Leaf } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { EmptyState } from '../components/EmptyState.tsx';
import { useText } from '../i18n/language.ts';
import { NewProjectDialog } from './NewProjectDialog.tsx';

export function Welcome(): ReactNode {
  const t = useText();
  const [creating, setCreating] = useState(false);
  return (
    <EmptyState
      icon={Leaf}
      title={t('Welcome to LeafLab', '欢迎使用 LeafLab')}
      hint={t('Start a project.', '请新建项目。')}
    >
      <Button variant="contained" onClick={() => setCreating(true)}>
        {t('New project', '新建项目')}
      </Button>
      {creating && <NewProjectDialog onClose={() => setCreating(false)} />}
    </EmptyState>
  );
}
