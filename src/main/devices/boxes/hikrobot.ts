import { openTextLink } from '../links/textLink.ts';
import { commandRefused, confirmLamp, type DarkBox } from './darkBox.ts';

export async function openHikrobotBox({ port, baudRate }: { port: string; baudRate: number }): Promise<DarkBox> {
  const link = await openTextLink(port, baudRate);
  async function ask(request: string, reply: string): Promise<RegExpExecArray> {
    const match = await link.ask(request, new RegExp(`NG|${reply}`));
    if (match[0] === 'NG') throw commandRefused(port, request);
    return match;
  }
  return {
    async setLamps(levels) {
      for (const [lamp, level] of levels.entries()) {
        const channel = 'ABCDEF'[lamp];
        await ask(`S${channel}${String(level).padStart(4, '0')}#`, channel);
        const [, found] = await ask(`S${channel}#`, `${channel.toLowerCase()}(\\d{4})`);
        confirmLamp(lamp, level, Number(found));
      }
      const state = levels.some((level) => level > 0) ? 'H' : 'L';
      await ask(`S${state}#`, state);
    },
    door: async () => null,
    close: link.close,
  };
}
