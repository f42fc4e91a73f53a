import type { Command } from 'commander';

export const exchangeCommands: Command[] = [];
