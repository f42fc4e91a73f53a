import type { ModbusRTU } from 'modbus-serial/ModbusRTU.js';
import { type BoxSettings, FULL_LEVEL } from '../../../shared/devices.ts';
import { openModbus } from '../links/modbus.ts';
import { confirmLamp, type DarkBox } from './darkBox.ts';

/** Waveshare's function 05 at 0200 + coil switches on for so many tenths of a second. */
const TIMED_COILS = 0x0200;
const TIMED_TENTHS = 300;

function switchOnForAWhile(client: ModbusRTU, coil: number): Promise<unknown> {
  const address = TIMED_COILS + coil;
  return client.customFunction(5, [address >> 8, address & 255, TIMED_TENTHS >> 8, TIMED_TENTHS & 255]);
}

/** A coil for each lamp, perhaps a holding register to dim it, and a discrete input for the door. */
export async function openModbusBox(settings: Extract<BoxSettings, { kind: 'modbus' }>): Promise<DarkBox> {
  const { firstCoil, dimmer, dimmerFull, doorInput, doorInverted, timed } = settings;
  const link = await openModbus(settings);
  return {
    setLamps: (levels) =>
      link.ask(async (client) => {
        for (const [lamp, level] of levels.entries()) {
          if (dimmer !== null && level > 0) {
            const value = Math.round((level / FULL_LEVEL) * dimmerFull);
            await client.writeRegister(dimmer + lamp, value);
            confirmLamp(lamp, value, (await client.readHoldingRegisters(dimmer + lamp, 1)).data[0]);
          }
          if (timed && level > 0) await switchOnForAWhile(client, firstCoil + lamp);
          else await client.writeCoil(firstCoil + lamp, level > 0);
        }
        const { data } = await client.readCoils(firstCoil, levels.length);
        for (const [lamp, level] of levels.entries()) confirmLamp(lamp, level > 0, data[lamp]);
      }),
    async door() {
      if (doorInput === null) return null;
      const { data } = await link.ask((client) => client.readDiscreteInputs(doorInput, 1));
      return data[0] === doorInverted ? 'open' : 'closed';
    },
    close: link.close,
  };
}
