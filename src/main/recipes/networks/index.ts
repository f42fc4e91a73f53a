import type { Recipe } from '../recipe.ts';
import { compactCnn } from './compactCnn.ts';
import { freshShoot } from './freshShoot.ts';

export const networkRecipes = { 'fresh-shoot': freshShoot, 'compact-cnn': compactCnn } satisfies Record<string, Recipe>;
