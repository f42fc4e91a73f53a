import type { Workspace } from '../workspace/workspace.ts';

/** A built-in recipe with other settings, under a name of the user's. */
export interface SavedRecipe {
  name: string;
  recipe: string;
  settings: Record<string, unknown>;
}

export function listSavedRecipes(workspace: Workspace): SavedRecipe[] {
  return workspace
    .all<Record<keyof SavedRecipe, string>>('SELECT name, recipe, settings FROM saved_recipes ORDER BY name')
    .map((row) => ({ ...row, settings: JSON.parse(row.settings) }));
}

/** Replaces one of the same name. Runs keep the settings that they had. */
export function storeRecipe(workspace: Workspace, { name, recipe, settings }: SavedRecipe): void {
  workspace.run('INSERT OR REPLACE INTO saved_recipes VALUES (?, ?, ?)', name, recipe, JSON.stringify(settings));
}

export function deleteRecipe(workspace: Workspace, name: string): void {
  workspace.run('DELETE FROM saved_recipes WHERE name = ?', name);
}
