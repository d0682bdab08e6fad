import type { Summary } from '../../analysis/index.js';
import { changesSection } from './changes.js';
import { impactSection } from './impact.js';
import type { TextView } from './layout.js';
import { readsSection } from './reads.js';

type Section = (view: TextView, summary: Summary) => string[];

/** What follows the cycles and findings when one root is checked, in the order printed. */
export const DETAIL_SECTIONS: readonly Section[] = [changesSection, impactSection, readsSection];
