import { captureOperations } from './captures.ts';
import { cubeOperations } from './cubes.ts';
import { lotOperations } from './lots.ts';
import { pictureOperations } from './pictures.ts';

export const libraryOperations = { ...captureOperations, ...cubeOperations, ...lotOperations, ...pictureOperations };
