import { decodeText, inputKind, looksLikePlanFile, type Files } from '../../parser/index.js';
import { refuseState } from './inputs.js';

/**
 * The files that stand for a plan: its source, if it has any, and an outline without any value. Undefined for other
 * input. Throws an `InputError` for state, and for a plan that cannot be read.
 */
export async function openPlan(name: string, bytes: Uint8Array): Promise<Files | undefined> {
  if (looksLikePlanFile(bytes)) return (await import('../../parser/plan/index.js')).readPlanFile(name, bytes);
  const text = decodeText(bytes);
  const kind = inputKind(text);
  refuseState(name, kind);
  if (kind !== 'plan-json') return undefined;
  const { OUTLINE_FILE, printOutline, readPlanJson } = await import('../../parser/plan/index.js');
  return new Map([[OUTLINE_FILE, printOutline(readPlanJson(name, text))]]);
}
