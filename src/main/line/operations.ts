export const lineOperations = {};
