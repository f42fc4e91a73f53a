import { type Language, type Text, text } from '../text.ts';
import type { Scheme } from './scheme.ts';

// The figures follow GB/T 23776-2018 and GB 5606.4-2005 at second hand, so a lab confirms a preset before using it.

/** A factor's name, and its terms separated by commas. */
type Wording = [name: Text, terms: Text];

const TEA: Wording[] = [
  [
    text('Appearance', '外形'),
    text('tight,wiry,even,tippy,glossy,loose,broken,stalky', '紧结,细紧,匀整,显毫,油润,松散,短碎,多梗'),
  ],
  [text('Liquor', '汤色'), text('bright,clear,pale,deep,dull,cloudy', '明亮,清澈,浅淡,深浓,欠亮,浑浊')],
  [
    text('Aroma', '香气'),
    text('fresh,floral,sweet,lasting,pure,grassy,smoky,stale', '清香,花香,甜香,持久,纯正,青气,烟气,陈气'),
  ],
  [
    text('Taste', '滋味'),
    text('brisk,mellow,thick,sweet aftertaste,plain,bitter,astringent', '鲜爽,醇和,浓厚,回甘,淡薄,苦,涩'),
  ],
  [text('Infused leaf', '叶底'), text('tender,soft,even,bright,coarse,mixed', '细嫩,柔软,匀齐,明亮,粗老,花杂')],
];

const TOBACCO: [Wording, points: number][] = [
  [[text('Lustre', '光泽'), text('oily,fairly oily,dull', '油润,较油润,较暗淡')], 5],
  [[text('Aroma', '香气'), text('full,fine,ample,thin,rough', '丰满,细腻,充足,淡薄,粗糙')], 32],
  [[text('Harmony', '谐调'), text('harmonious,fairly harmonious,barely harmonious', '谐调,较谐调,尚谐调')], 6],
  [
    [
      text('Off-odour', '杂气'),
      text('none,slight,noticeable,green,scorched,woody', '无,微有,略有,青杂气,枯焦气,木质气'),
    ],
    12,
  ],
  [[text('Irritation', '刺激性'), text('none,slight,noticeable', '无,略有,较有')], 20],
  [[text('Aftertaste', '余味'), text('clean,comfortable,fairly clean,lingering', '纯净,舒适,较净,滞舌')], 25],
];

/** In the order of `TEA`. */
const TEA_WEIGHTS: Record<string, [Text, number[]]> = {
  green: [text('Green tea', '绿茶'), [25, 10, 25, 30, 10]],
  congou: [text('Congou black tea', '工夫红茶'), [25, 10, 25, 30, 10]],
  'broken-black': [text('Broken black tea', '红碎茶'), [20, 10, 30, 30, 10]],
  oolong: [text('Oolong tea', '乌龙茶'), [20, 5, 30, 35, 10]],
  dark: [text('Loose dark tea', '黑茶（散茶）'), [20, 15, 25, 30, 10]],
  compressed: [text('Compressed tea', '紧压茶'), [20, 10, 30, 35, 5]],
  white: [text('White tea', '白茶'), [25, 10, 25, 30, 10]],
  yellow: [text('Yellow tea', '黄茶'), [25, 10, 25, 30, 10]],
  scented: [text('Scented tea', '花茶'), [20, 5, 35, 30, 10]],
  bagged: [text('Bagged tea', '袋泡茶'), [10, 20, 30, 30, 10]],
  powder: [text('Powdered tea', '粉茶'), [10, 20, 35, 35]],
};
/** Taste, appearance, aroma, liquor, infused leaf. */
const TEA_TIE_BREAK = [3, 0, 2, 1, 4];

/** The bands and the trade's terms for them, from Tong and others (2019). */
const BILUOCHUN: [name: Text, from: number, description: Text][] = [
  [
    text('grade 1', '一级'),
    90,
    text('Slender spirals, covered in down; silver with a hint of green', '纤细卷曲成螺，白毫披覆，银绿隐翠'),
  ],
  [
    text('grade 2', '二级'),
    80,
    text('Tight, fine spirals with much down; silver and clearly green', '紧细卷曲成螺，白毫披露，银绿显翠'),
  ],
  [text('grade 3', '三级'), 70, text('Tight, fine spirals showing down; bright green', '紧细卷曲成螺，白毫显露，绿翠')],
  [text('grade 4', '四级'), 60, text('Tight spirals with some down; glossy green', '紧结卷曲成螺，白毫尚显，绿润')],
];

export const FACTOR_NAMES: Text[] = [...TEA, ...TOBACCO.map(([wording]) => wording)].map(([name]) => name);

/** By a name that is the same in both languages. */
export function presetSchemes(language: Language): Map<string, Scheme> {
  const factor = ([name, terms]: Wording, max: number, weight: number): Scheme['factors'][number] => ({
    name: name[language],
    min: 0,
    max,
    step: 0.5,
    weight,
    terms: terms[language].split(','),
  });
  const tea = (title: Text, weights: number[]): Scheme => ({
    name: title[language],
    factors: weights.map((weight, place) => factor(TEA[place], 100, weight)),
    averaging: 'mean',
    tieBreak: TEA_TIE_BREAK.filter((place) => place < weights.length),
    bands: [],
  });
  const biluochun: Scheme = {
    ...tea(text('Biluochun, four grades', '碧螺春（分四个等级）'), TEA_WEIGHTS.green[1]),
    bands: BILUOCHUN.map(([name, from, words]) => ({ name: name[language], from, description: words[language] })),
  };
  const tobacco: Scheme = {
    name: text('Tobacco smoking panel', '卷烟评吸')[language],
    factors: TOBACCO.map(([wording, points]) => factor(wording, points, points)),
    averaging: 'mean',
    tieBreak: [],
    bands: [],
  };
  const teas = Object.entries(TEA_WEIGHTS).map(([key, [title, weights]]) => [key, tea(title, weights)] as const);
  return new Map([['biluochun', biluochun], ...teas, ['tobacco', tobacco]]);
}
