import { captureOperations } from './captures.ts';
import { lotOperations } from './lots.ts';
import { pictureOperations } from './pictures.ts';

export const libraryOperations = { ...captureOperations, ...lotOperations, ...pictureOperations };
