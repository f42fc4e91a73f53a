import { Alert, Button, Stack } from '@mui/material';
import { Funnel, Play, Plus, SlidersHorizontal, Table2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import type { RecipeEntry } from '../../main/training/catalogue.ts';
import { attributeTitle } from '../../shared/panel/lotAttributes.ts';
import { describeLimit, type RunLimit } from '../../shared/runLimit.ts';
import { useJob } from '../api/jobs.ts';
import { useQueryOf } from '../api/queries.ts';
import { Choice } from '../components/Choice.tsx';
import { useProject } from '../components/project.ts';
import { useText } from '../i18n/language.ts';
import { BackboneOffer } from './auto/BackboneOffer.tsx';
import { LimitDialog } from './LimitDialog.tsx';
import { type RecipeChoice, RecipeDialog } from './recipes/RecipeDialog.tsx';
import { useFollow } from './useFollow.ts';

const USE_BACKBONES = ['auto', 'pretrained'];

/** By project, so that a look at another screen does not lose the recipe and its settings. */
const choicesInHand = new Map<number, RecipeChoice>();
const limitsInHand = new Map<number, RunLimit | undefined>();

/** What to train, and the buttons that start it. */
export function OrderPanel({ busy }: { busy: boolean }): ReactNode {
  const t = useText();
  const { id: projectId, subject, classes, fields } = useProject();
  const [, navigate] = useLocation();
  const follow = useFollow();
  const recipes = useQueryOf('recipes.list', {}).data;
  const targets = useQueryOf('training.targets', { projectId }).data ?? [];
  const [training, comparing] = [useJob('training.train'), useJob('training.compare')];
  const [target, setTarget] = useState<string | null>(null);
  const [choice, showChoice] = useState(choicesInHand.get(projectId));
  const [editing, setEditing] = useState<RecipeEntry>();
  const [limit, showLimit] = useState(limitsInHand.get(projectId));
  const [limiting, setLimiting] = useState(false);
  const kind = target === null ? 'classes' : 'number';
  const suited = recipes?.filter(({ subjects, learns }) => subjects.includes(subject) && learns.includes(kind));
  if (!suited) return null;

  const named = (wanted?: string): RecipeEntry | undefined => suited.find(({ name }) => name === wanted);
  const hasLabels = fields.length > 0 || classes.filter(({ archived }) => !archived).length > 1;
  const recipe = named(choice?.recipe) ?? named(hasLabels ? undefined : 'finder') ?? suited[0];
  const changes = recipe.name === choice?.recipe ? choice : undefined;
  const order = { ...changes, projectId, target, limit, recipe: recipe.name };
  const blank = named('composed');
  const setChoice = (next: RecipeChoice): void => {
    choicesInHand.set(projectId, next);
    showChoice(next);
  };
  const setLimit = (next?: RunLimit): void => {
    limitsInHand.set(projectId, next);
    showLimit(next);
  };

  return (
    <Stack spacing={2} sx={{ p: 1.5 }}>
      <Button
        variant="contained"
        size="large"
        startIcon={<Play />}
        disabled={busy}
        onClick={() => {
          navigate('/train');
          void follow(training.start(order).then((result) => result?.runId));
        }}
      >
        {t('Train', '开始训练')}
      </Button>
      {targets.length > 0 && (
        <Choice
          label={t('Learn', '训练目标')}
          value={target}
          options={[
            [null, t('The classes', '类别')],
            ...targets.map((name) => [name, t(attributeTitle(name))] as const),
          ]}
          onChange={setTarget}
        />
      )}
      <Choice
        label={t('Recipe', '训练方案')}
        helperText={t(recipe.summary)}
        value={recipe.name}
        options={suited.map(({ name, title }) => [name, t(title)])}
        onChange={(name) => setChoice({ recipe: name })}
      />
      <Stack direction="row" useFlexGap sx={{ flexWrap: 'wrap', columnGap: 1 }}>
        <Button startIcon={<SlidersHorizontal />} onClick={() => setEditing(recipe)}>
          {changes?.settings ? t('Settings (changed)', '参数（已修改）') : t('Settings', '参数')}
        </Button>
        {blank && (
          <Button startIcon={<Plus />} onClick={() => setEditing(blank)}>
            {t('Compose', '组合新方案')}
          </Button>
        )}
        <Button startIcon={<Funnel />} onClick={() => setLimiting(true)}>
          {t('Limit the pictures', '限定图片范围')}
        </Button>
        {recipe.variants > 0 && (
          <Button
            startIcon={<Table2 />}
            disabled={busy}
            onClick={() => void follow(comparing.start(order).then((result) => result?.runIds[0]))}
          >
            {t(`Run the paper's table (${recipe.variants} rows)`, `运行论文对比表（${recipe.variants} 组）`)}
          </Button>
        )}
      </Stack>
      {limit && (
        <Alert
          severity="info"
          icon={false}
          closeText={t('Use every picture', '使用所有图片')}
          onClose={() => setLimit()}
        >
          {t('Limited to: ', '限定范围：') + t(describeLimit(limit))}
        </Alert>
      )}
      {limiting && <LimitDialog limit={limit} onChoose={setLimit} onClose={() => setLimiting(false)} />}
      {USE_BACKBONES.includes(recipe.name) && <BackboneOffer />}
      {editing && (
        <RecipeDialog
          recipe={editing}
          changes={editing.name === recipe.name ? changes : undefined}
          kind={kind}
          onChoose={setChoice}
          onClose={() => setEditing(undefined)}
        />
      )}
    </Stack>
  );
}
