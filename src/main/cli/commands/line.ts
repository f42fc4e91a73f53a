import type { Command } from 'commander';

export const lineCommands: Command[] = [];
