// A change as an outline and a transcript store it. The published types must not lead here, since they lack zod.
import * as z from 'zod/mini';
import { PLANNED_ACTIONS } from './model.js';

export const NAMES = z.array(z.string());

export const ACTION = z.enum(PLANNED_ACTIONS);

export const STORED_CHANGE = z.object({
  address: z.string(),
  deposed: z.optional(z.string()),
  movedFrom: z.optional(z.string()),
  action: ACTION,
  reason: z.optional(z.string()),
  isImported: z.optional(z.boolean()),
  forcedBy: z.optional(NAMES),
  differs: z.optional(NAMES),
  unknown: z.optional(NAMES),
  forcedByPart: z.optional(NAMES),
  forcedByKnownPart: z.optional(NAMES),
  drifted: z.optional(NAMES),
  isVanished: z.optional(z.boolean()),
});
