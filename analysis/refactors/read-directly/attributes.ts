import type { Declared } from '../../../parser/index.js';
import { attributeStep } from '../../editing/index.js';
import { IDENTIFYING, READS_OTHERWISE, schemaOf, type Schemas } from '../../knowledge/index.js';
import { isIgnored } from '../../predict/index.js';
import { referencesTo } from '../editable.js';

/** Whether the resource has an attribute that was read from its data source, with the same type and value. */
export function sharesAttribute(schemas: Schemas, lookup: Declared, resource: Declared, name: string): boolean {
  const isSet = resource.declaration.block.attributes.has(name);
  const [read, own] = [lookup, resource].map((declared) => schemaOf(schemas, declared)?.get(name));
  const isWriteOnly = resource.declaration.block.attributes.has(`${name}_wo`);
  if (isWriteOnly || (!isSet && READS_OTHERWISE.test(`${resource.declaration.type}.${name}`))) return false;
  if (!read) return isSet || name === 'id';
  if (!own || own.writeOnly || own.type.kind !== read.type.kind) return false;
  // The lookup fills in what the cloud has. The resource has only what it is given, or computes.
  return isSet || own.computed || own.isBlock;
}

/** Whether the resource may hold only a placeholder for something that is read from the lookup. */
export function readsIgnoredValue({ scope, declaration }: Declared, resource: Declared): boolean {
  const uses = scope.module ? referencesTo(scope.module, declaration.address) : [];
  const { block } = resource.declaration;
  const ignored = [...block.attributes.keys()].filter((name) => !IDENTIFYING.test(name) && isIgnored(block, name));
  return uses.some(({ reference }) => {
    const step = attributeStep(reference);
    return step ? ignored.includes(step.name) : ignored.length > 0 && reference.role !== 'depends_on';
  });
}
