import { z } from 'zod';

export const idSchema = z.number().int().positive();

/** What a person calls a project, class, lot, taster or sorter. */
export const nameSchema = z.string().trim().normalize('NFC').min(1).max(200);

export const pathSchema = z.string().min(1).max(4096);

export const nothing = z.object({});

export const ofProject = z.object({ projectId: idSchema });
