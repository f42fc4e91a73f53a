export const libraryOperations = {};
