import type { Summary } from '../../analysis/index.js';
import { changesSection } from './changes.js';
import { impactSection } from './impact.js';
import type { TextView } from './layout.js';
import { readsSection } from './reads.js';
import { timelineSection } from './timeline.js';

type Section = (view: TextView, summary: Summary) => string[];

/** What follows the cycles and findings when one root is checked, in the order printed. */
export const DETAIL_SECTIONS: readonly Section[] = [timelineSection, changesSection, impactSection, readsSection];
