// A wait enters a module as a variable. `depends_on` on the call would hold back all of it, and defer its reads.
import { callLeadingTo, remembered, type Declaration, type Declared, type Scope } from '../../../parser/index.js';
import { addAttribute, addVariable, argumentText, quote } from '../../editing/index.js';
import { editable } from '../editable.js';
import { unfit } from '../unfit.js';
import type { Wiring } from './entries.js';

/** One that an earlier fix made for another call of the module, and that this call leaves unset. */
function spareVariable({ builder }: Wiring, scope: Scope, waiter: Declaration, wanted: string): string | undefined {
  const waitedFor = waiter.references.flatMap(({ role, target }) =>
    role === 'depends_on' ? (scope.module?.declarations.get(target) ?? []) : [],
  );
  const isSpare = ({ kind, name, block }: Declaration): boolean =>
    kind === 'variable' &&
    name === wanted &&
    argumentText(builder.files, block, 'type') === 'any' &&
    !scope.caller?.call.block.attributes.has(name);
  return waitedFor.find(isSpare)?.name;
}

function newVariable(wiring: Wiring, waiter: Declared, name: string): string {
  const { module } = editable(waiter);
  const description = `description = ${quote('What part of this module waits for. Only the order counts, not the value.')}`;
  return remembered(wiring.added, `${module.folder} variable ${name}`, () =>
    addVariable(wiring.builder, module, name, [description, 'type = any', 'default = null']),
  );
}

/** Has each call from `home` down to the waiter pass `value` on. Returns what the waiter's module knows it as. */
export function handIn(wiring: Wiring, home: Scope, waiter: Declared, name: string, value: string): string {
  const { scope, declaration } = waiter;
  if (scope === home) return value;
  const call = editable(callLeadingTo(scope) ?? unfit('it is in another module'));
  const passed = handIn(wiring, home, call, name, value);
  const wanted = `wait_for_${name}`;
  const variable = spareVariable(wiring, scope, declaration, wanted) ?? newVariable(wiring, waiter, wanted);
  const key = `${call.module.folder} ${call.declaration.address} ${variable}`;
  const written = remembered(wiring.added, key, () => {
    addAttribute(wiring.builder, call.declaration.block, `${variable} = ${passed}`);
    return passed;
  });
  return written === passed ? `var.${variable}` : unfit('the calls of its module wait for different things');
}
