import {
  BrainCircuit,
  Camera,
  ClipboardCheck,
  Coffee,
  Factory,
  Images,
  type LucideIcon,
  Settings,
  Tags,
} from 'lucide-react';
import { type ComponentType, lazy } from 'react';
import type { Role } from '../../shared/session.ts';
import { type Text, text } from '../../shared/text.ts';

export interface Screen {
  /** A screen owns the routes beneath its path, such as /label/12. */
  path: string;
  title: Text;
  icon: LucideIcon;
  component: ComponentType;
  load(): Promise<{ default: ComponentType }>;
  worksWithoutProject?: boolean;
  /** It works the station's devices. */
  needsHost?: boolean;
}

function screen(path: string, title: Text, icon: LucideIcon, load: Screen['load']): Screen {
  return { path, title, icon, load, component: lazy(load) };
}

/** In the order of the work. */
export const SCREENS: Screen[] = [
  screen('/library', text('Library', '图库'), Images, () => import('../library/LibraryScreen.tsx')),
  {
    ...screen('/capture', text('Capture', '采集'), Camera, () => import('../capture/CaptureScreen.tsx')),
    needsHost: true,
  },
  screen('/label', text('Label', '标注'), Tags, () => import('../label/LabelScreen.tsx')),
  {
    ...screen('/panel', text('Panel', '审评'), Coffee, () => import('../panel/PanelScreen.tsx')),
    worksWithoutProject: true,
  },
  screen('/train', text('Train', '训练'), BrainCircuit, () => import('../train/TrainScreen.tsx')),
  screen('/inspect', text('Inspect', '检验'), ClipboardCheck, () => import('../inspect/InspectScreen.tsx')),
  screen('/deploy', text('Deploy', '部署'), Factory, () => import('../deploy/DeployScreen.tsx')),
  {
    ...screen('/settings', text('Settings', '设置'), Settings, () => import('../settings/SettingsScreen.tsx')),
    worksWithoutProject: true,
  },
];

const FIRST_SCREEN: Record<Role, string> = { technician: '/capture', taster: '/panel', engineer: '/train' };

export function firstScreen(role: Role, hasMethod: boolean): string {
  return role === 'technician' && hasMethod ? '/inspect' : FIRST_SCREEN[role];
}

/** The engine serves the screens' code, and a browser never fetches a module again once that has failed. */
export function preloadScreens(): void {
  requestIdleCallback(() => Promise.allSettled(SCREENS.map(({ load }) => load())));
}
