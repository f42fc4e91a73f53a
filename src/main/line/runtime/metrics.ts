import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { Status } from './status.ts';

const COUNTS: Record<keyof Status['counts'], [name: string, help: string]> = {
  frames: ['frames', 'Frames judged'],
  dropped: ['frames_dropped', 'Frames taken and not judged'],
  pieces: ['pieces', 'Pieces decided'],
  unknown: ['pieces_unknown', 'Pieces unlike all that the model learned'],
  fired: ['shots', 'Shots decided in time'],
  late: ['shots_late', 'Shots decided too late, and not fired'],
  beside: ['shots_beside', 'Pieces to be moved that passed beside the valves'],
  unsent: ['shots_unsent', 'Shots that did not reach the PLC in time'],
};

const LATENCY_BUCKETS = [0.002, 0.005, 0.01, 0.02, 0.04, 0.08, 0.15, 0.3, 1];

export interface Metrics {
  observeLatency(milliseconds: number): void;
  /** In Prometheus's text format. */
  render(status: Status): Promise<string>;
}

export function createMetrics(): Metrics {
  const lasting = new Registry();
  collectDefaultMetrics({ register: lasting });
  const latency = new Histogram({
    name: 'leaflab_latency_seconds',
    help: 'From the exposure to the decisions',
    buckets: LATENCY_BUCKETS,
    registers: [lasting],
  });
  return {
    observeLatency: (milliseconds) => latency.observe(milliseconds / 1000),
    render(status) {
      const registers = [Registry.merge([lasting])];
      const gauge = (name: string, help: string, ...labelNames: string[]): Gauge =>
        new Gauge({ name: `leaflab_${name}`, help, labelNames, registers });
      for (const [key, [name, help]] of Object.entries(COUNTS)) {
        new Counter({ name: `leaflab_${name}_total`, help, registers }).inc(status.counts[key as keyof typeof COUNTS]);
      }
      gauge('healthy', '1 while the line is sorting as it should').set(Number(status.faults.length === 0));
      gauge('doubtful_pieces', 'Pieces waiting to be pulled for labelling').set(status.doubtful);
      if (status.feedDrive !== null) gauge('feed_drive', "The feeder's drive, from 0 to 1").set(status.feedDrive);
      const version = gauge('model_version', 'The version that is sorting', 'model', 'sha256');
      if (status.running) version.labels(status.running.model, status.running.sha256).set(status.running.version);
      const shares = gauge('class_share', 'Share of the recent pieces', 'class');
      for (const { name, share } of status.classes) shares.labels(name).set(share);
      const drift = gauge('drift', 'Shift from the training pieces, in their standard deviations', 'trait');
      for (const { trait, shift } of status.drift) drift.labels(trait).set(shift);
      return registers[0].metrics();
    },
  };
}
