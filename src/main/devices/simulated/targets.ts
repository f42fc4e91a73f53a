import type { Size } from '../../../shared/geometry/outline.ts';
import type { Picture } from '../../vision/picture.ts';
import { backdrop } from './draw.ts';

export type Target = 'white';

export function renderTarget(_target: Target, size: Size): Picture {
  return backdrop(size, [232, 232, 232]);
}
