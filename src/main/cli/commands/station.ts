import type { Command } from 'commander';

export const stationCommands: Command[] = [];
