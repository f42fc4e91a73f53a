export const stationOperations = {};
