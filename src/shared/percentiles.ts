const ascending = (values: ArrayLike<number>): Float64Array => new Float64Array(values).sort();

/** Of an even count, the upper of the two middle values, so that the answer is one that occurs. */
export function upperMedian(values: ArrayLike<number>): number {
  return ascending(values)[values.length >> 1];
}

/** By nearest rank. `share` is a fraction of 1. */
export function percentile(values: ArrayLike<number>, share: number): number {
  return ascending(values)[Math.ceil(share * values.length) - 1];
}
