/// <reference types="w3c-web-usb" />
import { existsSync, readFileSync } from 'node:fs';
import type { usb } from 'usb';

export type UsbDevice = Awaited<ReturnType<typeof usb.getDevices>>[number];
export type UsbKind = 'usb3-vision' | 'uvc' | 'relay' | 'serial' | 'input' | 'other';

export interface PluggedDevice {
  /** Vendor and product, such as `2bdf:0001`. */
  id: string;
  /** Bus and address, which tell two of a kind apart. */
  place: string;
  name: string;
  kind: UsbKind;
}

const LINUX_BUS = '/sys/bus/usb/devices';
const HUB_CLASS = 0x09;
/** FTDI, Prolific, Silicon Labs and WCH, whose adapters declare no standard class. */
const SERIAL_MAKERS = [0x0403, 0x067b, 0x10c4, 0x1a86];

/** `usb` may have to open a device to describe it, which a user is not always allowed to do. */
function ifReadable<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** Many unrelated gadgets share this id, so the maker's and product's names must match too. */
export function isRelay(device: UsbDevice): boolean {
  if (device.vendorId !== 0x16c0 || device.productId !== 0x05df) return false;
  return /^www\.dcttech\.com USBRelay\d$/.test(nameOf(device));
}

function nameOf(device: UsbDevice): string {
  return ifReadable(() => [device.manufacturerName, device.productName].filter(Boolean).join(' ')) ?? '';
}

/** Class and subclass of each interface. Linux tells them to anyone, though only root may open a webcam as a USB device. */
function interfacesOf(device: UsbDevice): number[][] {
  if (process.platform !== 'linux') {
    return device.configuration.interfaces.map(({ alternate }) => [
      alternate.interfaceClass,
      alternate.interfaceSubclass,
    ]);
  }
  const faces = Array.from(
    { length: 8 },
    (_, face) => `${LINUX_BUS}/${Number(device.bus)}-${device.ports.join('.')}:1.${face}`,
  );
  const read = (path: string): number => Number.parseInt(readFileSync(path, 'utf8'), 16);
  return faces.filter(existsSync).map((face) => [read(`${face}/bInterfaceClass`), read(`${face}/bInterfaceSubClass`)]);
}

function kindOf(device: UsbDevice): UsbKind {
  const faces = ifReadable(() => interfacesOf(device)) ?? [];
  const has = (...wanted: number[]): boolean => faces.some((face) => wanted.every((code, at) => face[at] === code));
  if (isRelay(device)) return 'relay';
  if (has(0xef, 0x05)) return 'usb3-vision';
  if (has(0x0e)) return 'uvc';
  if (has(0x02, 0x02) || SERIAL_MAKERS.includes(device.vendorId)) return 'serial';
  return has(0x03) ? 'input' : 'other';
}

export async function usbDevices(): Promise<UsbDevice[]> {
  // A container or virtual machine may have no bus at all, which `usb` takes for a failure.
  if (process.platform === 'linux' && !existsSync(LINUX_BUS)) return [];
  const { usb } = await import('usb');
  return (await usb.getDevices()).filter((device) => device.deviceClass !== HUB_CLASS);
}

const placeOf = (device: UsbDevice): string => `${device.bus}/${device.address}`;

function identify(device: UsbDevice): PluggedDevice {
  const id = [device.vendorId, device.productId].map((code) => code.toString(16).padStart(4, '0')).join(':');
  return { id, place: placeOf(device), name: nameOf(device) || id, kind: kindOf(device) };
}

export async function listUsb(): Promise<PluggedDevice[]> {
  return (await usbDevices()).map(identify);
}

/**
 * Tells of each device plugged in or pulled out, until the result is called.
 * It compares listings, because `usb`'s own listener ends the process where the system refuses it hot-plug events.
 */
export async function watchUsb(
  tell: (change: PluggedDevice & { plugged: boolean }) => void,
  everyMs = 1500,
): Promise<() => void> {
  const known = new Map((await listUsb()).map((device) => [device.place, device]));
  const timer = setInterval(async () => {
    const present = await usbDevices().catch(() => undefined);
    if (!present) return;
    for (const [place, device] of known) {
      if (!present.some((other) => placeOf(other) === place) && known.delete(place))
        tell({ ...device, plugged: false });
    }
    for (const device of present.filter((other) => !known.has(placeOf(other))).map(identify)) {
      known.set(device.place, device);
      tell({ ...device, plugged: true });
    }
  }, everyMs);
  return () => clearInterval(timer);
}
