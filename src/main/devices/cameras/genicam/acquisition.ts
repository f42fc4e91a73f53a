import { LabError } from '../../../../shared/errors.ts';
import type { CameraSettings, Range } from '../camera.ts';
import { bytesPerPixel, type PixelFormat, type RawImage } from '../rawImage.ts';
import type { Aravis, Handle } from './aravis.ts';

export interface Arrival {
  raw: RawImage;
  frameId: number;
  /** By `Date.now()`. */
  arrived: number;
}

/** Codes of GenICam's pixel format naming convention, best first. */
const FORMATS = new Map<number, PixelFormat>([
  [0x01080009, 'BayerRG8'],
  [0x0108000a, 'BayerGB8'],
  [0x01080008, 'BayerGR8'],
  [0x0108000b, 'BayerBG8'],
  [0x02180014, 'RGB8'],
  [0x02180015, 'BGR8'],
  [0x01080001, 'Mono8'],
  [0x01100007, 'Mono16'],
]);

const BUFFERS = 4;
const [CONTINUOUS, SUCCESS, CHECK_RANGES] = [0, 0, 1];

/** One open camera and its stream. Every call blocks, so this lives in a process of its own. */
export class Acquisition {
  readonly #aravis: Aravis;
  readonly #camera: Handle;
  readonly #stream: Handle;
  readonly #format: PixelFormat;

  /** @param features `Name=value` pairs, set after the defaults. */
  constructor(aravis: Aravis, id: string, features: string[], gige: boolean) {
    this.#aravis = aravis;
    this.#camera = aravis.open(id);
    if (gige) aravis.fitPackets(this.#camera);
    this.#makeRepeatable();
    aravis.checkRanges(this.#camera, CHECK_RANGES);
    for (const feature of features) aravis.setFeatures(aravis.device(this.#camera), feature);
    this.#format = FORMATS.get(aravis.format(this.#camera)) ?? unknownFormat();
    this.#stream = aravis.createStream(this.#camera, null, null);
    for (let made = 0; made < BUFFERS; made++)
      aravis.push(this.#stream, aravis.newBuffer(aravis.payload(this.#camera)));
    aravis.start(this.#camera);
  }

  describe(): { name: string; exposure: Range | null; gain: Range | null } {
    const [aravis, camera] = [this.#aravis, this.#camera];
    return {
      name: `${aravis.vendor(camera)} ${aravis.model(camera)}`,
      exposure: aravis.hasExposure(camera) ? this.#bounds(aravis.exposureBounds, 1000) : null,
      gain: aravis.hasGain(camera) ? this.#bounds(aravis.gainBounds) : null,
    };
  }

  apply({ exposureMs, gain }: CameraSettings): CameraSettings {
    const [aravis, camera] = [this.#aravis, this.#camera];
    if (exposureMs !== null) aravis.setExposure(camera, Math.round(exposureMs * 1000));
    if (gain !== null) aravis.setGain(camera, gain);
    return {
      exposureMs: aravis.hasExposure(camera) ? aravis.exposure(camera) / 1000 : null,
      gain: aravis.hasGain(camera) ? aravis.gain(camera) : null,
    };
  }

  /** The newest whole frame that arrived since `since`, or null if none does within `waitMs`. */
  next(since: number, waitMs: number): Arrival | null {
    const [aravis, stream] = [this.#aravis, this.#stream];
    const waiting: Handle[] = [];
    for (let buffer = aravis.tryPop(stream); buffer; buffer = aravis.tryPop(stream)) waiting.push(buffer);
    // With every buffer full the stream has been dropping frames, so even the last of them is old.
    let buffer = waiting.length < BUFFERS ? waiting.pop() : undefined;
    for (const old of waiting) aravis.push(stream, old);
    for (const deadline = performance.now() + waitMs; performance.now() < deadline; buffer = undefined) {
      buffer ??= aravis.pop(stream, Math.max(1, Math.round((deadline - performance.now()) * 1000)));
      if (!buffer) break;
      const arrival = this.#read(buffer, since);
      aravis.push(stream, buffer);
      if (arrival) return arrival;
    }
    return null;
  }

  close(): void {
    this.#aravis.stop(this.#camera);
    this.#aravis.release(this.#stream);
    this.#aravis.release(this.#camera);
  }

  /** The whole sensor, free-running, with nothing left to the camera's own judgement. */
  #makeRepeatable(): void {
    const [aravis, camera] = [this.#aravis, this.#camera];
    for (const feature of ['ExposureAuto', 'GainAuto', 'BalanceWhiteAuto']) {
      if (aravis.has(camera, feature)) aravis.setText(camera, feature, 'Off');
    }
    if (aravis.has(camera, 'TriggerSelector')) aravis.clearTriggers(camera);
    aravis.setAcquisitionMode(camera, CONTINUOUS);
    const count = [0];
    const offered = new BigInt64Array(aravis.view(aravis.formats(camera, count), count[0] * 8));
    aravis.setFormat(camera, [...FORMATS.keys()].find((code) => offered.includes(BigInt(code))) ?? unknownFormat());
    // An offset lowers the largest size on offer, so it goes first.
    aravis.setRegion(camera, 0, 0, 0, 0);
    aravis.setRegion(camera, 0, 0, this.#bounds(aravis.widthBounds).max, this.#bounds(aravis.heightBounds).max);
  }

  #bounds(read: Aravis['gainBounds'], unit = 1): Range {
    const [min, max] = [[0], [0]];
    read(this.#camera, min, max);
    return { min: min[0] / unit, max: max[0] / unit };
  }

  #read(buffer: Handle, since: number): Arrival | null {
    const aravis = this.#aravis;
    const arrived = Number(aravis.arrivedNs(buffer)) / 1e6;
    if (aravis.status(buffer) !== SUCCESS || arrived < since) return null;
    const [width, height, held] = [aravis.width(buffer), aravis.height(buffer), [0]];
    const pointer = aravis.bytes(buffer, held);
    const length = width * height * bytesPerPixel(this.#format);
    if (held[0] < length) return null;
    const data = new Uint8Array(aravis.view(pointer, length)).slice();
    return { raw: { format: this.#format, width, height, data }, frameId: Number(aravis.frameId(buffer)), arrived };
  }
}

function unknownFormat(): never {
  const names = [...FORMATS.values()].join(', ');
  throw new LabError(
    `The camera's pixel format is not one that LeafLab reads. Choose from ${names}.`,
    `LeafLab 不支持该相机的像素格式。可选：${names}。`,
  );
}
