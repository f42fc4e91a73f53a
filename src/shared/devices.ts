import { z } from 'zod';

/** A serial port (`COM3`, `/dev/ttyUSB0`) or a network address (`192.168.1.20:502`). */
const portSchema = z.string().trim().min(1).max(300);
const baudRate = (usual: number): z.ZodDefault<z.ZodInt> => z.int().min(300).max(4_000_000).default(usual);
const addressSchema = z.int().min(0).max(65535);

export const modbusSchema = z.object({
  port: portSchema,
  baudRate: baudRate(9600),
  unit: z.int().min(1).max(255).default(1),
  /** Serial frames inside a TCP connection, as Ethernet relay boards and serial servers speak. */
  rtuOverTcp: z.boolean().default(false),
});
export type ModbusAddress = z.infer<typeof modbusSchema>;

export const boxSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('none') }),
  z.object({ kind: z.literal('simulated') }),
  modbusSchema.extend({
    kind: z.literal('modbus'),
    firstCoil: addressSchema.default(0),
    /** The first lamp's holding register, and its value at full brightness. */
    dimmer: addressSchema.nullable().default(null),
    dimmerFull: z.int().min(1).max(65535).default(255),
    doorInput: addressSchema.nullable().default(null),
    /** The input is on while the door is open, not while it is closed. */
    doorInverted: z.boolean().default(false),
    /** Lights lamps through a Waveshare board's timer, so that they go out by themselves after a crash. */
    timed: z.boolean().default(false),
  }),
  z.object({ kind: z.literal('opt'), port: portSchema, baudRate: baudRate(9600) }),
  z.object({ kind: z.literal('hikrobot'), port: portSchema, baudRate: baudRate(19200) }),
  z.object({ kind: z.literal('usb-relay') }),
]);
export type BoxSettings = z.infer<typeof boxSchema>;

export const scaleSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('none') }),
  z.object({ kind: z.literal('simulated') }),
  z.object({ kind: z.literal('mt-sics'), port: portSchema, baudRate: baudRate(9600) }),
]);
export type ScaleSettings = z.infer<typeof scaleSchema>;

/** A lamp's level runs from 0, off, to this. */
export const FULL_LEVEL = 255;
