// New keys in a module, for just the calls whose keys were not known.
import { callLeadingTo, type Declared } from '../../../parser/index.js';
import { asOperand, referencesIn } from '../../editing/index.js';
import { repetitionsOf, type Run } from '../../predict/index.js';
import { editable, isEditable, scopesOf } from '../editable.js';
import { addCompanion, type Input } from './borders.js';
import { codeAt, originOf, partOf, pastLocals, textOf, type Code } from './code.js';
import { isKnown } from './knownness.js';
import { codeOfRepetition } from './known-switch.js';
import { ownKeys } from './map-code.js';
import type { NewKeys } from './new-keys.js';

function unknownInputOf(run: Run, block: Declared): Input | undefined {
  const parts = codeOfRepetition(run, block).flatMap(({ code }) =>
    referencesIn(code.expression).map((each) => partOf(code, each)),
  );
  return parts.flatMap((part) => {
    const origin = originOf(part);
    return origin?.kind === 'input' && !isKnown(part) ? origin : [];
  })[0];
}

/** Where the unknown values come in through a variable, another call may pass known ones, and has instances under those. */
export function forCallsThatAsk(code: Code, keys: NewKeys): NewKeys {
  const { run, declaration } = code;
  const input = keys.isKeyInValue && !keys.isPassedIn ? unknownInputOf(run, code) : undefined;
  if (!input) return keys;
  const isBlocked = (block: Declared): boolean =>
    repetitionsOf(run, block).some(({ doubt }) => doubt?.kind === 'unknown' || doubt?.likely);
  const calls = scopesOf(run.configuration, editable(input).module).flatMap((scope) => {
    const call = callLeadingTo(scope);
    return call && isEditable(call) && isBlocked({ scope, declaration }) ? { call, value: (): string => 'true' } : [];
  });
  const { name } = input.declaration;
  const description = `Takes instance keys from the keys of ${name}, for a call whose values are not known until apply.`;
  const companion = { name: `use_keys_of_${name}`, type: 'bool', description };
  const old = textOf(pastLocals(code));
  return {
    ...keys,
    write(builder) {
      const asked = addCompanion(builder, input, companion, calls);
      return `${asked} == true ? ${asOperand(keys.write(builder))} : ${keys.wasSet ? ownKeys(old) : asOperand(old)}`;
    },
  };
}

/** The `for_each` that an earlier fix has kept for other calls. Then only this root's calls are left to change. */
export function keptForOthers(written: Code): Code | undefined {
  const code = pastLocals(written);
  const { expression } = code;
  if (expression.kind !== 'conditional') return undefined;
  const condition = textOf(code, expression.condition);
  if (/^(var\.[\w-]+_by_key != null( \|\| )?)+$|^var\.use_keys_of_[\w-]+ == true$/.test(condition))
    return codeAt(code, textOf(code, expression.whenFalse));
  const kept = keptForOthers(partOf(code, expression.whenTrue));
  return kept && textOf(code, expression.whenFalse) === '{}' ? kept : undefined;
}
