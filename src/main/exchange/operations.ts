export const exchangeOperations = {};
