import { explain } from '../../shared/errors.ts';
import type { Text } from '../../shared/text.ts';
import type { ListedCamera } from './cameras/camera.ts';
import { listGenicam } from './cameras/genicam/driver.ts';
import { listUvc } from './cameras/uvc/ffmpeg.ts';
import { listUsb, type PluggedDevice } from './usb.ts';

export interface DeviceListing {
  cameras: ListedCamera[];
  ports: { path: string; name: string }[];
  usb: PluggedDevice[];
  /** What could not be listed, and what to install. */
  problems: Text[];
}

async function listPorts(): Promise<DeviceListing['ports']> {
  const { SerialPort } = await import('serialport');
  // Linux's listing runs udevadm, which a container may lack. A port can still be named by hand.
  const ports = await SerialPort.list().catch(() => []);
  return ports.map(({ path, manufacturer = '' }) => ({ path, name: manufacturer }));
}

/** What is attached to this computer. Only `search` looks for GenICam cameras, which broadcasts on the network. */
export async function listDevices({ search }: { search: boolean }): Promise<DeviceListing> {
  const problems: Text[] = [];
  const orNone = <Item>(listing: Promise<Item[]>): Promise<Item[]> =>
    listing.catch((error) => {
      problems.push(explain(error));
      return [];
    });
  const [industrial, webcams, ports, usb] = await Promise.all([
    orNone(listGenicam(search ? ['usb3', 'gige'] : [])),
    orNone(listUvc()),
    orNone(listPorts()),
    orNone(listUsb()),
  ]);
  return { cameras: [...industrial, ...webcams, { id: 'simulated', name: 'Simulated camera' }], ports, usb, problems };
}
