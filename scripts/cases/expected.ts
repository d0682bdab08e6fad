// Reads `cases/expected`.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export const EXPECTED = 'cases/expected';

export interface Step {
  /** A line for bash. */
  readonly run: string;
  /** Claims: JavaScript expressions that are true afterwards. */
  readonly holds?: readonly string[];
}

export const foldersIn = (parent: string): string[] => readdirSync(parent).map((name) => join(parent, name));

export const expectedCases = (): string[] => foldersIn(EXPECTED).flatMap(foldersIn);

export function stepsOf(caseFolder: string): readonly Step[] {
  const { steps = [] } = JSON.parse(readFileSync(join(caseFolder, 'case.json'), 'utf8')) as { steps?: Step[] };
  return steps;
}
