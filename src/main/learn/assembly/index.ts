export { addMixtures, addProducts, factorise } from './dense';
export { decay, multiply, squash } from './elementwise';
export { climb } from './smo';

export const FREE_MEMORY: usize = (__heap_base + 15) & ~15;
