export { addMixtures, addProducts, factorise } from './dense';
export { decay, multiply, squash } from './elementwise';
export { addBandProducts, BLOCK_PIXELS, PACKED_BYTES, packBand } from './moments';
export { climb } from './smo';

export const FREE_MEMORY: usize = (__heap_base + 15) & ~15;
