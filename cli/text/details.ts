import type { Summary } from '../../analysis/index.js';
import type { Pen } from '../terminal.js';
import { changesSection } from './changes.js';
import { impactSection } from './impact.js';
import { readsSection } from './reads.js';

type Section = (pen: Pen, summary: Summary) => string[];

/** What follows the cycles and findings when one root is checked, in the order printed. */
export const DETAIL_SECTIONS: readonly Section[] = [changesSection, readsSection, impactSection];
