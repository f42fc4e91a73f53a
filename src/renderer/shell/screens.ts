import { BrainCircuit, Camera, Coffee, Factory, Images, type LucideIcon, Settings, Tags } from 'lucide-react';
import { type ComponentType, lazy } from 'react';
import type { Role } from '../../shared/roles.ts';
import { type Text, text } from '../../shared/text.ts';

export interface Screen {
  /** A screen owns the routes beneath its path, such as /label/12. */
  path: string;
  title: Text;
  icon: LucideIcon;
  component: ComponentType;
  worksWithoutProject?: boolean;
}

/** In the order of the work. */
export const SCREENS: Screen[] = [
  {
    path: '/library',
    title: text('Library', '图库'),
    icon: Images,
    component: lazy(() => import('../library/LibraryScreen.tsx')),
  },
  {
    path: '/capture',
    title: text('Capture', '采集'),
    icon: Camera,
    component: lazy(() => import('../capture/CaptureScreen.tsx')),
  },
  {
    path: '/label',
    title: text('Label', '标注'),
    icon: Tags,
    component: lazy(() => import('../label/LabelScreen.tsx')),
  },
  {
    path: '/panel',
    title: text('Panel', '审评'),
    icon: Coffee,
    component: lazy(() => import('../panel/PanelScreen.tsx')),
    worksWithoutProject: true,
  },
  {
    path: '/train',
    title: text('Train', '训练'),
    icon: BrainCircuit,
    component: lazy(() => import('../train/TrainScreen.tsx')),
  },
  {
    path: '/deploy',
    title: text('Deploy', '部署'),
    icon: Factory,
    component: lazy(() => import('../deploy/DeployScreen.tsx')),
  },
  {
    path: '/settings',
    title: text('Settings', '设置'),
    icon: Settings,
    component: lazy(() => import('../settings/SettingsScreen.tsx')),
    worksWithoutProject: true,
  },
];

export const FIRST_SCREEN: Record<Role, string> = { technician: '/capture', taster: '/panel', engineer: '/train' };
