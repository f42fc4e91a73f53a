import type { Command } from 'commander';

export const panelCommands: Command[] = [];
