import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { shippedFile } from '../../src/main/installation.ts';
import { modbusSchema } from '../../src/shared/devices.ts';
import { lacksProgram, lacksPython } from './needs.ts';
import { ptyPair } from './pty.ts';

const DEBIAN_PYTHON = '/usr/bin/python3';
const FUNCTIONS = { coils: 1, inputs: 2, registers: 3 };

export const lacksModbus = () => lacksPython('pymodbus', DEBIAN_PYTHON) || lacksProgram('socat');

/** Starts pymodbus. `points` reads so many of its points, or sets them, behind the client's back. */
export async function startModbus(kind: 'tcp' | 'rtu-over-tcp' | 'rtu', ptyFolder?: string) {
  const cable = kind === 'rtu' ? await ptyPair(ptyFolder) : undefined;
  const script = shippedFile('test/reference/modbus_server.py');
  const server = spawn(DEBIAN_PYTHON, [script, kind, cable?.far ?? ''], { stdio: ['pipe', 'pipe', 'ignore'] });
  const ended = once(server, 'close');
  const lines = createInterface(server.stdout)[Symbol.asyncIterator]();
  const answer = async () => JSON.parse((await lines.next()).value);
  const listening = await answer();
  return {
    address: modbusSchema.parse({ port: cable?.near ?? listening, rtuOverTcp: kind === 'rtu-over-tcp' }),
    points(table: keyof typeof FUNCTIONS, first: number, countOrValues: number | number[]): Promise<number[]> {
      server.stdin.write(`${JSON.stringify([FUNCTIONS[table], first, countOrValues])}\n`);
      return answer();
    },
    async stop() {
      server.kill();
      await ended;
      await cable?.unplug();
    },
  };
}
