import type { Port } from '../../../shared/devices.ts';
import { openTextLink } from '../links/textLink.ts';
import { commandRefused, confirmLamp, type DarkBox } from './darkBox.ts';

/** Time for a controller to take one command before the next begins. */
const COMMAND_GAP_MS = 50;

/** `SA0255#` sets channel A and `SA#` reads it. The replies to the master switch, `SH#` and `SL#`, are unconfirmed. */
export async function openHikrobotBox(address: Port): Promise<DarkBox> {
  const link = await openTextLink(address);
  let switchReplyMs = 500;
  async function ask(request: string, reply: string): Promise<RegExpExecArray> {
    const match = await link.ask(request, new RegExp(`NG|${reply}`));
    if (match[0] === 'NG') throw commandRefused(address.port, request);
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
      // Controllers differ on the master switch: some answer it, some obey in silence, and some lack it. The levels have
      // been read back and 0 is dark, so its answer is awaited only to keep the line clear, and not again after silence.
      const state = levels.some((level) => level > 0) ? 'H' : 'L';
      await link.ask(`S${state}#`, new RegExp(`NG|${state}`), switchReplyMs).catch(() => {
        switchReplyMs = COMMAND_GAP_MS;
      });
    },
    door: async () => null,
    close: link.close,
  };
}
