import { posix } from 'node:path';
import { UNLABELLED } from './writing.ts';

const SUBSET = 'train(ing)?|val(id(ation)?)?|eval(uation)?|test(ing)?';
/** Folders that arrange a set without naming a class. */
const ARRANGING = new RegExp(`^(${SUBSET}|images?|imgs?|photos?|pictures|dcim|训练集|验证集|测试集|图片)$`, 'i');
/** Also `seg_train`, `train2017` and `Training set`. */
const NAMES_SUBSET = new RegExp(`(?<![a-z])(${SUBSET})(set|data)?(?![a-z])|训练|验证|测试`, 'i');

interface Folder {
  path: string;
  /** The path's names, below those that were found to be no class. */
  rest: string[];
}

const below = (folders: Folder[]): Folder[] =>
  folders.filter(({ rest }) => rest.length > 1).map(({ path, rest }) => ({ path, rest: rest.slice(1) }));

/** The folders, each with its class first in `rest`. */
function fromClassDown(folders: Folder[], isWholeSet: boolean): Folder[] {
  const tops = [...Map.groupBy(folders, ({ rest }) => rest[0])];
  const subsets = tops.filter(([name, inside]) => NAMES_SUBSET.test(name) && below(inside).length > 0);
  // Among classes, a folder named "test" is one more.
  if (subsets.length > 1 || tops.every(([name]) => ARRANGING.test(name))) {
    // Archives are often unpacked into a folder of their own name: seg_train/seg_train/.
    return tops.flatMap(([name, inside]) => {
      const deeper = below(inside);
      const doubled = deeper.every(({ rest }) => rest[0] === name);
      return fromClassDown(doubled ? below(deeper) : deeper, isWholeSet && tops.length === 1);
    });
  }
  const wrapped = isWholeSet && tops.length === 1 && folders.every(({ rest }) => rest.length > 1);
  return wrapped ? fromClassDown(below(folders), true) : folders;
}

/** The class of a picture is its topmost folder, below any that wrap the whole set or divide it into subsets. */
export function folderClasses(pictures: string[]): (picture: string) => string | undefined {
  const paths = [...new Set(pictures.values().map((name) => posix.dirname(name)))];
  const folders = paths.filter((path) => path !== '.').map((path) => ({ path, rest: path.split('/') }));
  const labelled = fromClassDown(folders, true).filter(({ rest }) => rest[0] !== UNLABELLED);
  const classes = new Map(labelled.map(({ path, rest }) => [path, rest[0].trim()]));
  return (picture) => classes.get(posix.dirname(picture));
}
