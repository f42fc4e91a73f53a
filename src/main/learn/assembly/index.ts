export { addProducts, decay, factorise } from './dense';
export { climb } from './smo';

export const FREE_MEMORY: usize = (__heap_base + 15) & ~15;
