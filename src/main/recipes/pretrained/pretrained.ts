import { z } from 'zod';
import { LabError } from '../../../shared/errors.ts';
import { text } from '../../../shared/text.ts';
import type { Backbone } from '../../learn/backbones/backbone.ts';
import { HeldOut, type Member, modelOf } from '../auto/ensembles.ts';
import { averaged, crossTrainer, refitted } from '../crossFit.ts';
import type { Recipe, Samples } from '../recipe.ts';
import { embedderOf } from './embedder.ts';
import { embeddingsOf } from './embeddings.ts';
import { patchHead } from './patchHead.ts';
import { bestSide, cropSize } from './sizes.ts';
import { wholeHead } from './wholeHead.ts';

const settings = z.strictObject({
  /** By default, the best that is stored. */
  backbone: z.string().optional(),
  /** Of a square with as many pixels as the backbone is shown. Left out, it follows from the objects' size. */
  side: z.int().min(64).max(518).optional(),
});

function backboneIn({ backbones }: Samples, wanted?: string): Backbone {
  const backbone = backbones.find(({ name }) => wanted === undefined || name === wanted || name.endsWith(`/${wanted}`));
  if (backbone) return backbone;
  const command = ['leaflab backbone fetch', wanted].join(' ').trim();
  throw new LabError(
    `This recipe needs ${wanted ?? 'a backbone'}, which has not been fetched. Fetch it on the Train screen, or with "${command}".`,
    `此方案所需的预训练网络${wanted ? ` ${wanted} ` : ''}尚未下载。请在“训练”页下载，或运行“${command}”。`,
  );
}

export const pretrained: Recipe<typeof settings> = {
  title: text('Pretrained backbone', '预训练网络'),
  summary: text(
    'A published network describes each sample, and a small head learns your labels. Accurate from few samples, but slow on the line. It needs one download.',
    '由公开的预训练网络提取特征，再用小型分类头学习您的标注。样本少时也很准确，但在产线上较慢。需下载一次。',
  ),
  subjects: ['whole', 'single', 'many'],
  learns: ['classes', 'number'],
  settings,
  async prepare(samples, given, task) {
    const backbone = backboneIn(samples, given.backbone);
    const typical = samples.typicalSize();
    const size = cropSize(backbone, typical, given.side ?? bestSide(typical));
    const embedder = embedderOf(backbone.architecture, await backbone.load(), size, samples.subject !== 'whole');
    const embeddings = await embeddingsOf(embedder, samples, task);
    const [whole, byPatches] = [refitted(wholeHead(embeddings, samples)), averaged(patchHead(embeddings, samples))];
    return crossTrainer(async (trainingSet, splits, task) => {
      // Spots favour one head and overall looks the other, so held-out lots set their weights.
      const heldOut = new HeldOut(trainingSet, splits);
      const members: Member[] = [];
      for (const head of embedder.patchShape && trainingSet.classCount ? [whole, byPatches] : [whole])
        members.push(await heldOut.memberOf(await head(trainingSet, splits, task)));
      const model = modelOf(heldOut.ensembleOf(members));
      const chosen = { backbone: backbone.name, ...size, ...(await model.findings(task)).chosen };
      const trials = splits.map((_, fold) => modelOf(heldOut.ensembleOf(members, fold), fold));
      return { trials, model: { ...model, findings: async () => ({ chosen }) } };
    });
  },
};
