import { type Text, text } from '../../../shared/text.ts';
import { summarySchema } from '../../bundle/manifest.ts';
import { type Frame, now } from '../../devices/cameras/camera.ts';
import { encodePicture } from '../../vision/encode.ts';
import { RuntimeCounters } from './counters.ts';
import type { DoubtfulStore } from './doubtful.ts';
import type { Faults } from './faults.ts';
import { FeedRegulator } from './feed.ts';
import type { DoubtfulPiece } from './inspectFrame.ts';
import { createMetrics } from './metrics.ts';
import type { LoadedModel } from './model.ts';
import type { ModelWatcher } from './modelWatcher.ts';
import { NOMINAL_MM_PER_PIXEL, Planner } from './planner.ts';
import { Plc } from './plc.ts';
import { type FrameReport, hundredths, reportOf } from './report.ts';
import type { Line } from './settings.ts';
import type { Status } from './status.ts';

export interface SorterParts {
  line: Line;
  modelWatcher: ModelWatcher;
  doubtful: DoubtfulStore;
  faults: Faults;
  onFrame(report: FrameReport): void;
}

const SURVEY_EVERY_MS = 500;
const NO_MODEL: Text = text('There is no model yet. Push one to this sorter.', '尚无模型。请向此分选机下发模型。');

/** From a frame to its shots, and all that is counted on the way. */
export class SortingLoop {
  readonly metrics = createMetrics();
  readonly #parts: SorterParts;
  readonly #counters = new RuntimeCounters();
  readonly #planner: Planner;
  readonly #feed: FeedRegulator | undefined;
  readonly #plc: Plc | undefined;
  readonly #startedAt = new Date().toISOString();
  #lastSequence = Infinity;
  #surveyedAt = 0;
  #keeping: Promise<void> | undefined;

  constructor(parts: SorterParts) {
    const { line, faults } = parts;
    this.#parts = parts;
    this.#planner = new Planner(line);
    this.#feed = line.feed && new FeedRegulator(line.feed);
    this.#plc =
      line.plc &&
      new Plc(line.plc, line.leadMs, {
        onConnected: () => faults.clear('plc'),
        onFault: (error) => faults.raise('plc', error),
        onMissed: (shots) => {
          this.#counters.counts.unsent += shots;
        },
      });
  }

  async sort(frame: Frame): Promise<void> {
    if (!this.#parts.modelWatcher.current) return;
    const { counts } = this.#counters;
    counts.dropped += Math.max(0, frame.sequence - this.#lastSequence - 1);
    this.#lastSequence = frame.sequence;
    const judgedBefore = counts.frames;
    const sorting = this.#parts.modelWatcher.use(async (model) => {
      await this.#decide(model, frame);
      if (now() - this.#surveyedAt >= SURVEY_EVERY_MS) await this.#survey(model);
    });
    await this.#parts.faults.watch('model', sorting);
    if (counts.frames === judgedBefore) counts.dropped++;
  }

  status(): Status {
    const { modelWatcher, faults, line, doubtful } = this.#parts;
    const { current, repository, refused } = modelWatcher;
    return {
      faults: current ? [...faults.list(), ...this.#counters.mismatches()] : [NO_MODEL, ...faults.list()],
      startedAt: this.#startedAt,
      running: current
        ? {
            model: repository.model ?? current.manifest.project,
            version: current.version,
            bundle: current.identity,
            sha256: current.manifest.sha256,
            since: current.loadedAt,
            note: current.note,
            manifest: summarySchema.parse(current.manifest),
          }
        : null,
      refused: [...refused].map(([version, reason]) => ({ version, reason })),
      counts: { ...this.#counters.counts },
      ...this.#counters.figures(),
      mmPerPixel: line.mmPerPixel ?? null,
      feedDrive: this.#feed?.drive ?? null,
      doubtful: doubtful.ids().length,
      memoryBytes: process.memoryUsage.rss(),
    };
  }

  async close(): Promise<void> {
    await Promise.all([this.#plc?.close(), this.#keeping]);
  }

  async #decide({ manifest, version, judge }: LoadedModel, { raw, time, sequence, file }: Frame): Promise<void> {
    const { line, onFrame } = this.#parts;
    const exposedAt = time - line.camera.delayMs;
    const mmPerPixel = line.mmPerPixel ?? manifest.mmPerPixel ?? NOMINAL_MM_PER_PIXEL;
    const decisions = this.#planner.plan(
      await judge(raw),
      { width: raw.width, height: raw.height, mmPerPixel },
      exposedAt,
    );
    const latencyMs = now() - exposedAt;
    this.#feed?.count(decisions.length, exposedAt);
    this.#plc?.send(
      decisions.flatMap(({ action, shot }) => (action === 'fire' && shot) || []),
      this.#feed?.drive ?? 0,
    );
    this.#counters.frame(manifest, decisions, latencyMs);
    this.metrics.observeLatency(latencyMs);
    onFrame({
      frame: sequence,
      file,
      time: hundredths(exposedAt),
      version,
      latencyMs: hundredths(latencyMs),
      feedDrive: this.#feed?.drive,
      objects: decisions.map((decision) => reportOf(manifest, decision)),
    });
  }

  async #survey(model: LoadedModel): Promise<void> {
    this.#surveyedAt = now();
    const survey = await model.survey();
    if (!survey) return;
    this.#counters.survey(survey);
    // One at a time and never waited for, so that a slow disk costs doubtful pieces and not frames.
    if (!survey.doubt || this.#keeping) return;
    this.#keeping = this.#parts.faults.watch('disk', this.#keep(model, survey.doubt)).then(() => {
      this.#keeping = undefined;
    });
  }

  async #keep({ manifest, version }: LoadedModel, { picture, ...doubt }: DoubtfulPiece): Promise<void> {
    await this.#parts.doubtful.add({
      ...doubt,
      project: manifest.project,
      version,
      at: new Date().toISOString(),
      mmPerPixel: this.#parts.line.mmPerPixel ?? manifest.mmPerPixel,
      png: (await encodePicture(picture, 'png')).toString('base64'),
    });
  }
}
