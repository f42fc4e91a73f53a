import pLimit from 'p-limit';
import { LabError } from '../../../shared/errors.ts';
import { isRelay, type UsbDevice, usbDevices } from '../usb.ts';
import { confirmLamp, type DarkBox } from './darkBox.ts';

/** HID feature reports of eight bytes, addressed to the device. */
const REPORT = { requestType: 'class', recipient: 'device', value: 0x0300, index: 0 } as const;
const [GET_REPORT, SET_REPORT] = [0x01, 0x09];
const [ON, OFF] = [0xff, 0xfd];

function unreachable(cause?: unknown): never {
  throw new LabError(
    'The USB relay (16c0:05df) cannot be reached. Plug it in. On Windows give it the WinUSB driver with Zadig; on Linux add a udev rule that lets you use it.',
    '无法访问 USB 继电器（16c0:05df）。请确认已插好。Windows 上请用 Zadig 安装 WinUSB 驱动；Linux 上请添加允许访问的 udev 规则。',
    { cause },
  );
}

async function switchRelays(device: UsbDevice, levels: readonly number[]): Promise<number> {
  for (const [lamp, level] of levels.entries()) {
    const report = Uint8Array.of(level > 0 ? ON : OFF, lamp + 1, 0, 0, 0, 0, 0, 0);
    await device.controlTransferOut({ ...REPORT, request: SET_REPORT }, report);
  }
  const { data } = await device.controlTransferIn({ ...REPORT, request: GET_REPORT }, 8);
  return data?.getUint8(7) ?? unreachable();
}

export async function openUsbRelay(devices?: UsbDevice[]): Promise<DarkBox> {
  const device = (devices ?? (await usbDevices())).find(isRelay) ?? unreachable();
  await device.open().catch(unreachable);
  // WinUSB sends control transfers only through a claimed interface. Elsewhere the system's HID driver holds it.
  if (process.platform === 'win32') await device.claimInterface(0).catch(unreachable);
  const turn = pLimit(1);
  return {
    async setLamps(levels) {
      const mask = await turn(() => switchRelays(device, levels)).catch(unreachable);
      for (const [lamp, level] of levels.entries()) confirmLamp(lamp, level > 0, Boolean(mask & (1 << lamp)));
    },
    door: async () => null,
    close: () => turn(() => device.close()),
  };
}
