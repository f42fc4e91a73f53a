export const trainingOperations = {};
