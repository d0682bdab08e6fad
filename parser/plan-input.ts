// Tells plans and state apart without loading their readers.

export const PLAN_COMMAND = 'terraform plan -out=tfplan';

/** A plan file is a zip whose first entry is named `tfplan`. */
export function looksLikePlanFile(bytes: Uint8Array): boolean {
  const head = String.fromCharCode(...bytes.subarray(0, 36));
  return head.startsWith('PK\x03\x04') && head.endsWith('tfplan') && bytes[26] === 'tfplan'.length;
}

export type PlanKind = 'plan-outline' | 'plan-json' | 'state' | 'encrypted';

export function planKindOf(text: string): PlanKind | undefined {
  const has = (names: string): boolean => new RegExp(String.raw`"(${names})"\s*:`).test(text);
  if (/^\s*\{\s*"unknotPlan"/.test(text)) return 'plan-outline';
  if (has('encrypted_data')) return 'encrypted';
  if (has('planned_values|resource_changes')) return 'plan-json';
  if (has('lineage|sensitive_attributes|sensitive_values')) return 'state';
  if (!has('terraform_version')) return undefined;
  return has('format_version') && !has('values') ? 'plan-json' : 'state';
}
