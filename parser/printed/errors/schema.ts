import * as z from 'zod/mini';
import { STEP_ACTIONS } from '../model.js';
import { ERROR_CAUSES } from './model.js';

const NAME = z.optional(z.string());
const NAMES = z.array(z.string());

const PLACE = z.object({ file: z.string(), line: z.int() });

export const STORED_ERROR = z.object({
  cause: z.enum(ERROR_CAUSES),
  address: z.optional(z.string()),
  place: z.optional(PLACE),
  action: z.optional(z.enum(STEP_ACTIONS)),
  block: NAME,
  attribute: NAME,
  call: NAME,
  provider: NAME,
  moves: z.optional(z.array(PLACE)),
  unit: NAME,
  units: z.optional(NAMES),
  members: z.optional(NAMES),
  mentions: z.optional(NAMES),
});
