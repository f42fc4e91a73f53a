export const labelingOperations = {};
