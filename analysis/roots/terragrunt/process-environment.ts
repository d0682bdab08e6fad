// What the command's environment changes. Its values may be secrets, so none leaves this file.
import { gap, remark, type Diagnostic, type Span } from '../../../parser/index.js';
import { listed } from '../../editing/index.js';
import { constant, OPAQUE, type Value } from '../../evaluate/index.js';
import type { UnitContext } from './model.js';

const FEATURES = 'TG_FEATURE';
const SOURCE = 'TG_SOURCE';
const MOST_NAMED = 3;

/** `get_env`: the default, unless the environment holds something else. */
export function environmentValue(context: UnitContext, name: string | undefined, fallback: string | undefined): Value {
  if (name === undefined || fallback === undefined) return OPAQUE;
  if ((context.processEnvironment(name) ?? fallback) === fallback) return constant(fallback);
  context.overriding.add(name);
  return OPAQUE;
}

export function isFeatureSet(context: UnitContext, name: string): boolean {
  const settings = context.processEnvironment(FEATURES)?.split(',') ?? [];
  const isSet = settings.some((setting) => setting.trim().startsWith(`${name}=`));
  if (isSet) context.overriding.add(FEATURES);
  return isSet;
}

export function sourceOverrideGaps({ processEnvironment }: UnitContext, span: Span): Diagnostic[] {
  const message = `\`${SOURCE}\` is set, so Terragrunt runs other modules than are checked here. Unset it to check these.`;
  return processEnvironment(SOURCE) ? [gap('warning', message, span)] : [];
}

/** For a unit of which something cannot be told. */
export function remarksOnOverrides({ overriding }: UnitContext): Diagnostic[] {
  if (!overriding.size) return [];
  const names = listed([...overriding].sort(), MOST_NAMED);
  const message = `The environment replaces a default through ${names}, and its values are never used. Unset that to check with the default.`;
  return [remark('warning', message)];
}
