import { LabError } from '../../shared/errors.ts';
import { unknownName } from '../../shared/names.ts';
import type { Subject } from '../../shared/segmentation.ts';
import { text } from '../../shared/text.ts';
import { parseInput } from '../../shared/validation.ts';
import type { Plan } from '../models/report.ts';
import type { Protocol, Recipe } from '../recipes/recipe.ts';
import { RECIPES } from '../recipes/registry.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { Request } from './request.ts';
import { listSavedRecipes } from './savedRecipes.ts';

export function recipeNamed(name: string, others: string[] = []): Recipe {
  const recipe = RECIPES.get(name);
  if (recipe) return recipe;
  throw unknownName(text('recipe', '方案'), name, [...RECIPES.keys(), ...others]);
}

/** The built-in recipe that a name stands for, if any. */
export function recipeBehind(workspace: Workspace, name: string): Recipe | undefined {
  return RECIPES.get(listSavedRecipes(workspace).find((saved) => saved.name === name)?.recipe ?? name);
}

export function protocolOf({ protocol: name }: Plan): Protocol | undefined {
  if (name === 'none') return undefined;
  const protocol = RECIPES.get(name)?.protocol;
  if (protocol) return protocol;
  const names = [...RECIPES].flatMap(([other, recipe]) => (recipe.protocol ? other : [])).concat('none');
  throw unknownName(text('protocol', '评估方式'), name, names);
}

function unknownSettings(recipe: Recipe, settings: Request['settings']): string[] {
  const issues = recipe.settings.safeParse(settings).error?.issues ?? [];
  return issues.flatMap((issue) => (issue.code === 'unrecognized_keys' && !issue.path.length ? issue.keys : []));
}

/** The settings less `minutes`, if the recipe has no time budget. They are then for the finder and the parts alone. */
export function withoutSpareMinutes(workspace: Workspace, { recipe: name, settings }: Request): Request['settings'] {
  const [recipe, { minutes, ...others }] = [recipeBehind(workspace, name), settings];
  if (!recipe || !unknownSettings(recipe, settings).includes('minutes')) return settings;
  parseInput(recipeNamed('finder').settings, { minutes });
  return others;
}

function requireKnownSettings(name: string, recipe: Recipe, settings: Request['settings']): void {
  const [unknown] = unknownSettings(recipe, settings);
  if (unknown === undefined) return;
  throw new LabError(
    `"${name}" has no setting "${unknown}". "leaflab recipes --json" lists the settings.`,
    `“${name}”没有“${unknown}”这项设置。可用“leaflab recipes --json”查看全部设置。`,
  );
}

export function planOf(
  workspace: Workspace,
  { recipe: name, settings, seed, protocol, target }: Request,
  subject: Subject,
): Plan {
  const everySaved = listSavedRecipes(workspace);
  const saved = everySaved.find((other) => other.name === name);
  const base = saved?.recipe ?? name;
  const recipe = recipeNamed(
    base,
    everySaved.map((other) => other.name),
  );
  const suits = (other: Recipe): boolean =>
    other.subjects.includes(subject) && other.learns.includes(target === null ? 'classes' : 'number');
  if (!suits(recipe)) {
    const names = [...RECIPES].flatMap(([other, candidate]) => (suits(candidate) ? other : []));
    throw new LabError(
      `"${name}" cannot learn ${target === null ? 'classes' : 'a number'} in a project whose subject is "${subject}". These can: ${names.join(', ')}.`,
      `“${name}”不能在拍摄对象为“${subject}”的项目中学习${target === null ? '类别' : '数值目标'}。可用方案：${names.join('、')}。`,
    );
  }
  requireKnownSettings(name, recipe, settings);
  const plan = {
    name,
    recipe: base,
    seed,
    settings: parseInput(recipe.settings, { ...saved?.settings, ...settings }),
    protocol: protocol ?? (recipe.protocol ? base : 'none'),
  };
  protocolOf(plan);
  return plan;
}
