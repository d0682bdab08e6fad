import type { Diagnostic } from '../../parser/index.js';

/** What several units include, or several instances read, is said once. */
export function distinctDiagnostics(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  return [...new Map(diagnostics.map((each) => [JSON.stringify(each), each])).values()];
}
