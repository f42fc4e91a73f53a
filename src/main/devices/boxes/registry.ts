import type { BoxSettings } from '../../../shared/devices.ts';
import type { SimulatedBench } from '../simulated/bench.ts';
import type { DarkBox } from './darkBox.ts';
import { openHikrobotBox } from './hikrobot.ts';
import { openModbusBox } from './modbusBox.ts';
import { openOptBox } from './opt.ts';
import { openSimulatedBox } from './simulatedBox.ts';
import { openUsbRelay } from './usbRelay.ts';

/** Null for `none`, where the lamps are switched by hand. */
export async function openBox(settings: BoxSettings, bench: SimulatedBench): Promise<DarkBox | null> {
  switch (settings.kind) {
    case 'none':
      return null;
    case 'simulated':
      return openSimulatedBox(bench);
    case 'modbus':
      return openModbusBox(settings);
    case 'opt':
      return openOptBox(settings);
    case 'hikrobot':
      return openHikrobotBox(settings);
    case 'usb-relay':
      return openUsbRelay();
  }
}
