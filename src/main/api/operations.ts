import type { z } from 'zod';
import { exchangeOperations } from '../exchange/operations.ts';
import { inspectionOperations } from '../inspection/operations.ts';
import { reportOperationsWith } from '../inspection/report/operations.ts';
import { labelingOperations } from '../labeling/operations.ts';
import { libraryOperations } from '../library/operations.ts';
import { lineOperations } from '../line/operations.ts';
import { panelResults } from '../panel/grades/verdict.ts';
import { panelOperations } from '../panel/operations.ts';
import { stationOperations } from '../station/operations.ts';
import { trainingOperations } from '../training/operations.ts';
import { upkeepOperations } from '../upkeep/operations.ts';
import type { Operation, OperationKind } from '../workspace/operation.ts';
import { demoOperations } from './demo.ts';
import { standingOperations } from './standing.ts';

/** Everything that the engine can be asked. The renderer imports only its types. */
export const operations = {
  ...upkeepOperations,
  ...libraryOperations,
  ...exchangeOperations,
  ...stationOperations,
  ...labelingOperations,
  ...panelOperations,
  ...trainingOperations,
  ...lineOperations,
  ...inspectionOperations,
  ...reportOperationsWith(panelResults),
  ...demoOperations,
  ...standingOperations,
};

export const operationsByName = new Map<string, Operation>(Object.entries(operations));

type Operations = typeof operations;

export type OperationName<Kind extends OperationKind = OperationKind> = {
  [Name in keyof Operations]: Operations[Name]['kind'] extends Kind ? Name : never;
}[keyof Operations];

export type InputOf<Name extends OperationName> = z.input<Operations[Name]['input']>;
export type OutputOf<Name extends OperationName> = Awaited<ReturnType<Operations[Name]['run']>>;
