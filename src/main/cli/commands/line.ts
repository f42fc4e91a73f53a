import type { Command } from 'commander';
import { pushCommand, rollbackCommand } from './line/push.ts';
import { sorterCommand } from './line/sorter.ts';
import { sortersCommand } from './line/sorters.ts';

export const lineCommands: Command[] = [pushCommand, rollbackCommand, sortersCommand, sorterCommand];
