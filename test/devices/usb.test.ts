import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { shippedFile } from '../../src/main/installation.ts';
import { lacksProgram } from '../support/needs.ts';
import { scratchFolder } from '../support/scratch.ts';

/** A device with one interface, in umockdev's notation. */
function described(port: number, ids: [number, number], names: [string, string], face: [string, string]) {
  const [idVendor, idProduct] = ids.map((id) => id.toString(16).padStart(4, '0'));
  const attributes = {
    idVendor,
    idProduct,
    manufacturer: names[0],
    product: names[1],
    busnum: 1,
    devnum: port + 1,
    devpath: port,
    speed: 480,
    bcdDevice: '0100',
    version: ' 2.00',
    bDeviceClass: '00',
    bDeviceSubClass: '00',
    bDeviceProtocol: '00',
    bMaxPacketSize0: 64,
    bConfigurationValue: 1,
  };
  return [
    `P: /devices/usb1/1-${port}`,
    'E: SUBSYSTEM=usb',
    ...Object.entries(attributes).map(([name, value]) => `A: ${name}=${value}`),
    '',
    `P: /devices/usb1/1-${port}/1-${port}:1.0`,
    'E: SUBSYSTEM=usb',
    `A: bInterfaceClass=${face[0]}\nA: bInterfaceSubClass=${face[1]}`,
    'A: bInterfaceNumber=00\nA: bInterfaceProtocol=00\n',
  ].join('\n');
}

test.skipIf(lacksProgram('umockdev-run'))(
  'devices on a mock bus are identified, and noticed as they go and come',
  () => {
    const bus = join(scratchFolder(), 'bus.umockdev');
    const devices = [
      described(1, [0x16c0, 0x05df], ['www.dcttech.com', 'USBRelay2'], ['03', '00']),
      described(2, [0x16c0, 0x05df], ['Another maker', 'Keypad'], ['03', '00']),
      described(3, [0x2bdf, 0x0001], ['Maker', 'Vision camera'], ['ef', '05']),
      described(4, [0x046d, 0x0825], ['Maker', 'Webcam'], ['0e', '01']),
      described(5, [0x1a86, 0x7523], ['Maker', 'Adapter'], ['ff', '01']),
    ];
    writeFileSync(bus, devices.join('\n'));
    const script = `
    import { renameSync } from 'node:fs';
    import { listUsb, watchUsb } from ${JSON.stringify(shippedFile('src/main/devices/usb.ts'))};
    const [plugged, pulled] = ['sys/bus/usb/devices/1-4', 'pulled'].map((path) => process.env.UMOCKDEV_DIR + '/' + path);
    const [listed, changes] = [await listUsb(), []];
    const stop = await watchUsb((change) => {
      if (changes.push(change) === 1) return renameSync(pulled, plugged);
      console.log(JSON.stringify({ listed, changes }));
      stop();
    }, 20);
    renameSync(plugged, pulled);`;
    const printed = execFileSync(
      'umockdev-run',
      ['-d', bus, '--', process.execPath, '--input-type=module', '-e', script],
      { timeout: 30_000 },
    );
    const { listed, changes } = JSON.parse(String(printed));
    const kinds = listed.map(({ place, kind }: Record<string, string>) => `${place.at(-1)} ${kind}`).sort();
    expect(kinds).toEqual(['2 relay', '3 input', '4 usb3-vision', '5 uvc', '6 serial']);
    expect(changes).toMatchObject([false, true].map((plugged) => ({ plugged, id: '046d:0825', name: 'Maker Webcam' })));
  },
);
