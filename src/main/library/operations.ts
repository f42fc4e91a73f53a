import { pictureOperations } from './pictures.ts';

export const libraryOperations = { ...pictureOperations };
