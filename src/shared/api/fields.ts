import { z } from 'zod';

export const nothing = z.object({});
export const path = z.string().min(1);
export const id = z.string();
export const ids = z.array(id);

export type Started = { jobId: number };
