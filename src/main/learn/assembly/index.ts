export { addProducts, decay, factorise } from './dense';
export { climb } from './smo';

export const freeMemory: usize = (__heap_base + 15) & ~15;
