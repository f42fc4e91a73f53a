import type { Command } from 'commander';

export const trainingCommands: Command[] = [];
