export type InTurn = <Result>(work: () => Promise<Result>) => Promise<Result>;

/** A queue for a device that can do one thing at a time. A failure does not hold up what follows it. */
export function inTurn(): InTurn {
  let last: Promise<unknown> = Promise.resolve();
  return (work) => {
    const result = last.then(work);
    last = result.catch(() => {});
    return result;
  };
}
