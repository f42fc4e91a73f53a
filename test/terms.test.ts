import { globSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

/** A term that was given up, and the one that took its place. */
const RETIRED: [RegExp, string][] = [
  [/模型 ?v|第 \S+ 次训练|训练记录|\bModel v\$|[`( ][Rr]un \$\{/, 'runName()'],
  [/第 \$\{[\w.]*version\} 版/, '第 N 次下发, or methodName()'],
  [/已查无物/, '确认无目标'],
  [/品质报告/, '检验报告'],
  [/每张图有多个散料/, '散料（一图多粒）'],
  [/(?<!试)运行时(?!间)/, '分选程序, or 运行期间'],
  [/引擎/, '后台程序'],
  [/部件/, '局部区域'],
  [/陌生异物/, '未知异物'],
  [/存疑样本/, '存疑物料'],
  [/骨干网络|预训练模型/, '预训练网络'],
  [/漏找|误找/, '漏检, 误检'],
  [/像素尺度/, '比例尺'],
  [/时间预算/, '耗时上限, or 时间上限 for training'],
  [/质量(占比|系数)/, '重量'],
  [/点击/, '单击'],
  [/\b(t|text)\(['`](No |All )?(Captures|captures|Objects|objects)\b/, 'pictures, pieces'],
];

test('one thing has one name on every screen', () => {
  const lines = globSync('src/**/*.{ts,tsx}').flatMap((file) =>
    readFileSync(file, 'utf8')
      .split('\n')
      .map((line, index) => ({ line, place: `${file}:${index + 1}` })),
  );
  expect(lines.some(({ line }) => line.includes('确认无目标'))).toBe(true);
  const slips = RETIRED.flatMap(([term, better]) =>
    lines
      .filter(({ line }) => term.test(line))
      .map(({ line, place }) => `${place}: ${line.match(term)?.[0]} → ${better}`),
  );
  expect(slips).toEqual([]);
});
