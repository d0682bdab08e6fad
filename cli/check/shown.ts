import { ALL_SHOWN, CYCLES_SHOWN, type Shown } from '../../analysis/index.js';
import { remembered } from '../../parser/index.js';
import { MOST_IN_FULL } from '../text/problems.js';
import type { CheckFlags } from './flags.js';

const NONE_SHOWN: Shown = { cycle: () => false, finding: () => false };

/** Of each rule's findings, the text prints the first few in full, and no note. It counts across the roots. */
function shownInText(isRepository: boolean): Shown {
  const placesByRule = new Map<string, Set<string>>();
  return {
    areFew: true,
    cycle: ({ certain }) => certain || !isRepository,
    finding({ rule, severity, location }) {
      const places = remembered(placesByRule, `${severity} ${rule}`, () => new Set<string>());
      const place = JSON.stringify(location);
      if (severity === 'note' || places.size >= MOST_IN_FULL || places.has(place)) return false;
      places.add(place);
      return true;
    },
  };
}

/** Which cycles and findings the report will print with their fixes. */
export function shownBy({ format, verbose, writeBaseline }: CheckFlags, isRepository: boolean): Shown {
  if (writeBaseline !== undefined) return NONE_SHOWN;
  if (format === 'json' || (format === 'text' && verbose)) return ALL_SHOWN;
  return format === 'text' ? shownInText(isRepository) : CYCLES_SHOWN;
}
