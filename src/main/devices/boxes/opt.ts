import type { Port } from '../../../shared/devices.ts';
import { openTextLink } from '../links/textLink.ts';
import { commandRefused, confirmLamp, type DarkBox } from './darkBox.ts';

const [ON, OFF, SET, READ] = [1, 2, 3, 4];

const hex = (value: number, digits: number): string => value.toString(16).toUpperCase().padStart(digits, '0');

/** `$`, command, channel, three hex digits, then the XOR of those six bytes. */
function frame(command: number, lamp: number, level = 0): string {
  const body = `$${command}${lamp + 1}${hex(level, 3)}`;
  const check = Buffer.from(body).reduce((sum, byte) => sum ^ byte);
  return body + hex(check, 2);
}

/** The replies (`$`, `&` for a refusal, and a frame for a read) are unconfirmed. */
export async function openOptBox(address: Port): Promise<DarkBox> {
  const link = await openTextLink(address);
  async function ask(request: string, reply: RegExp): Promise<RegExpExecArray> {
    const match = await link.ask(request, reply);
    if (match[0] === '&') throw commandRefused(address.port, request);
    return match;
  }
  return {
    async setLamps(levels) {
      for (const [lamp, level] of levels.entries()) {
        // On and off cannot be read back, so a lamp is also dimmed to nothing.
        await ask(frame(SET, lamp, level), /[$&]/);
        await ask(frame(level > 0 ? ON : OFF, lamp), /[$&]/);
        const [, found] = await ask(frame(READ, lamp), /&|\$4\d([\dA-F]{3})[\dA-F]{2}/i);
        confirmLamp(lamp, level, Number.parseInt(found, 16));
      }
    },
    door: async () => null,
    close: link.close,
  };
}
