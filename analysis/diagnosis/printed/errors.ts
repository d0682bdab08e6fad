import type { Analysis } from '../analysis.js';
import type { ReportedError } from './error-report.js';
import { suspicionOf } from './suspects.js';

/** One for each error that was printed for this root. */
export function describeErrors(analysis: Analysis): ReportedError[] {
  return analysis.printouts.flatMap(({ errors, run }) =>
    errors.map((error): ReportedError => {
      const { cause, address, place } = error;
      const { suspects, leads } = (run && suspicionOf(analysis, error, run)) ?? {};
      return {
        kind: cause === 'cycle' ? cause : 'other',
        cause,
        address,
        location: place,
        isMended: false,
        suspects,
        leads,
      };
    }),
  );
}
