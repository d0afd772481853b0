import { z } from 'zod';

const size = z.int().positive();

export const settingsSchema = z.object({
  sizes: z.object({
    wordWidth: size,
    filterWidths: z.array(size),
    filters: size,
    units: size,
    positions: size,
    people: size,
  }),
  terms: z.array(z.string()),
  people: z.array(z.string()),
  /** The bugs whose probabilities, from before the network learnt them, are in the array `heldOut`. */
  heldOut: z.array(z.string()),
  temperature: z.number().positive(),
});

export type Settings = z.infer<typeof settingsSchema>;
