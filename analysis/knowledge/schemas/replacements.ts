/** Which arguments force replacement, as one provider answered when it was asked. `npm run replacements` renews it. */
export interface ReplacementTable {
  readonly version: string;
  /**
   * For each resource type that was answered, its flagged arguments with spaces between: `name`, or `block.name`. A flag
   * on a block covers all that is in it. `?name` is an argument that could not be asked about, or not in full.
   */
  readonly types: Readonly<Record<string, string>>;
}

export const NOT_ASKED = '?';

/** `inside` is a block of which only some arguments are flagged. */
export type Flag = 'flagged' | 'inside' | 'unflagged';

/** Undefined where the provider was not asked. */
export function flagAt(table: ReplacementTable | undefined, type: string, path: readonly string[]): Flag | undefined {
  const row = table?.types[type];
  if (typeof row !== 'string') return undefined;
  const entries = row.split(' ');
  const place = `${path.join('.')}.`;
  if (entries.some((entry) => place.startsWith(`${entry}.`))) return 'flagged';
  if (entries.some((entry) => entry.startsWith(place))) return 'inside';
  return entries.some((entry) => `${NOT_ASKED}${place}`.startsWith(`${entry}.`)) ? undefined : 'unflagged';
}
