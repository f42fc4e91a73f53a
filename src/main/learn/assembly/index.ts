export { addProducts, factorise } from './dense';
export { drawPlanes } from './draw';
export { decay, toDistances } from './elementwise';
export { compare, correlate, mix, squash } from './signals';
export { climb } from './smo';

export const FREE_MEMORY: usize = (__heap_base + 15) & ~15;
