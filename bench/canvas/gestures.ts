/**
 * Runs in the page: zooms in, pans, hovers and zooms out again, one event a frame.
 * @returns Each frame's milliseconds. The pause after a zoom counts as its longest frame, which is any repainting.
 */
export async function panZoomAndHover(): Promise<number[]> {
  const canvas = document.querySelector('[role=application]') as Element;
  const { x, y, width, height } = canvas.getBoundingClientRect();
  const at = (right = 0, down = 0): MouseEventInit => ({
    clientX: x + width / 2 + right,
    clientY: y + height / 2 + down,
  });
  const pointer = (type: string, init: PointerEventInit): Event => new PointerEvent(type, { pointerId: 1, ...init });
  const twenty = (event: (step: number) => Event): Event[] => Array.from({ length: 20 }, (_, step) => event(step));
  const events = [
    ...twenty(() => new WheelEvent('wheel', { ...at(), deltaY: -30 })),
    'pause' as const,
    pointer('pointermove', at()),
    pointer('pointerdown', { ...at(), button: 2 }),
    ...twenty((step) => pointer('pointermove', { ...at(20 * (10 - Math.abs(step - 9)), 0), buttons: 2 })),
    pointer('pointerup', at()),
    ...twenty((step) => pointer('pointermove', at(17 * step, 9 * step))),
    ...twenty(() => new WheelEvent('wheel', { ...at(), deltaY: 30 })),
    'pause' as const,
  ];
  async function frame(event?: Event): Promise<number> {
    const start = performance.now();
    if (event) canvas.dispatchEvent(event);
    await new Promise(requestAnimationFrame);
    return performance.now() - start;
  }
  async function pause(): Promise<number> {
    let longest = 0;
    for (const end = performance.now() + 600; performance.now() < end; ) longest = Math.max(longest, await frame());
    return longest;
  }
  const frames: number[] = [];
  await pause();
  for (const event of events) frames.push(await (event === 'pause' ? pause() : frame(event)));
  return frames;
}
