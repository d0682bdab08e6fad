import * as z from 'zod/mini';
import { InputError } from '../../parser/index.js';
import { listed } from '../editing/index.js';
import { ALL_RULES } from '../findings/index.js';

function described<T extends z.ZodMiniType>(schema: T, description: string): z.ZodMiniOptional<T> {
  return z.optional(schema).check(z.describe(description));
}

const LEVEL = z.enum(['error', 'warning', 'note', 'off']);

/** `unknot.config.json`. Paths and globs start at its folder. */
export const SETTINGS_FILE = z.strictObject({
  $schema: z.optional(z.string()),
  exclude: described(z.array(z.string()), 'Globs of root modules to skip'),
  failOn: described(z.enum(['cycle', 'error', 'warning', 'never']), 'The least that exits 1'),
  scenario: described(z.enum(['first-apply', 'steady']), 'The plan to assume; steady for stacks that already exist'),
  baseline: described(z.string(), 'A file that --write-baseline made'),
  varFile: described(z.array(z.string()), 'Variable files, before those on the command line'),
  schema: described(z.array(z.string()), 'Files with the output of terraform providers schema -json'),
  rules: described(
    z.strictObject(Object.fromEntries(ALL_RULES.map(({ name, about }) => [name, described(LEVEL, about)]))),
    'A severity for each rule, or off',
  ),
});

function describeIssue(issue: z.core.$ZodIssue): string {
  const place = issue.path.join('.');
  if (issue.code === 'unrecognized_keys') {
    const known = place === 'rules' ? ALL_RULES.map(({ name }) => name) : Object.keys(SETTINGS_FILE.shape);
    return `There is no ${place === 'rules' ? 'rule' : 'setting'} ${listed(issue.keys)}. There are: ${known.join(', ')}.`;
  }
  if (issue.code === 'invalid_value') return `\`${place}\` must be one of: ${issue.values.join(', ')}.`;
  const subject = place ? `\`${place}\`` : 'The file';
  return `${subject} must be ${'expected' in issue ? `of the type ${issue.expected}` : 'valid'}.`;
}

export function parseJsonFile<T>(path: string, text: string, schema: z.ZodMiniType<T>): T {
  let data: unknown;
  try {
    data = JSON.parse(text.trim());
  } catch (error) {
    throw new InputError(`${path} is not JSON: ${(error as Error).message}`);
  }
  const parsed = schema.safeParse(data);
  if (!parsed.success) throw new InputError(`${path}: ${parsed.error.issues.map(describeIssue).join(' ')}`);
  return parsed.data;
}
