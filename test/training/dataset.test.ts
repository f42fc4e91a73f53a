import { expect, test } from 'vitest';
import { numericTargets, readDataset } from '../../src/main/training/dataset.ts';
import { folderOf, openLab, picture } from '../exchange/lab.ts';

async function labOf(shades: number[], scores: string[]) {
  const lab = openLab();
  const pictures = await Promise.all(shades.map(async (shade, i) => [`${i}.png`, await picture(shade)]));
  const table = ['file;class;score', ...scores.map((score, i) => `${i}.png;${'ab'[i % 2]};${score}`)].join('\n');
  const { projectId } = await lab.import(folderOf({ ...Object.fromEntries(pictures), 'labels.csv': table }));
  return { ...lab, projectId };
}

test('a numeric target may have decimal commas', async () => {
  const { workspace, projectId } = await labOf([1, 2, 3, 4, 5], ['3,5', '4,25', '0,125', '2,0', '1,234']);
  const { samples, unusable } = readDataset(workspace, { projectId }, 'image', 'score');
  expect([samples.map(({ target }) => target), unusable]).toEqual([[3.5, 4.25, 0.125, 2], 1]);
  expect(numericTargets(workspace, projectId)).toEqual(['score']);
});

test('copies of one picture are refused', async () => {
  const { workspace, projectId } = await labOf([1, 1, 1, 1], ['', '', '', '']);
  expect(() => readDataset(workspace, { projectId }, 'image', null)).toThrow('a copy of the same picture');
});
