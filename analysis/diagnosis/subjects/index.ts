import type { SubjectKind } from '../analysis.js';
import { configurations } from './configuration/index.js';
import { dotFiles } from './dot/index.js';
import { plans } from './plan/index.js';
import { printedText } from './printed-text/index.js';
import { betweenRoots } from './roots/index.js';

/** Every kind of input, in the order that they are offered and tried. */
export const SUBJECT_KINDS: readonly SubjectKind[] = [plans, configurations, dotFiles, betweenRoots, printedText];
