const MOST_LAPS = 7;
/** The first lap also pays for compiling the code, which a running line has long done. */
const FEWEST_LAPS = 2;
/** Slow work varies little from lap to lap, and someone is waiting. */
const ENOUGH_MS = 500;

/** Does `work` a few times. Gives its result, the quickest lap, and the median: of an even number, the quicker middle one. */
export async function timed<Result>(
  work: () => Promise<Result>,
): Promise<{ result: Result; milliseconds: number; quickest: number }> {
  const [laps, end] = [[] as number[], performance.now() + ENOUGH_MS];
  let result: Result;
  do {
    const [wall, processor] = [performance.now(), process.cpuUsage()];
    result = await work();
    const { user, system } = process.cpuUsage(processor);
    // Other programs lengthen the time on the wall, and this process's other threads its processor time.
    laps.push(Math.min(performance.now() - wall, (user + system) / 1000 || Infinity));
  } while (laps.length < (performance.now() < end ? MOST_LAPS : FEWEST_LAPS));
  return { result, quickest: Math.min(...laps), milliseconds: laps.sort((a, b) => a - b)[(laps.length - 1) >> 1] };
}
