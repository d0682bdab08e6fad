import { isMetaArgument, type Declaration, type Files } from '../../../parser/index.js';
import { argumentText, repetitionArgument } from '../../editing/index.js';
import { SECURITY_GROUP_RULES, type Binding } from '../../knowledge/index.js';
import { referencesTo, type Editable } from '../editable.js';
import { isField } from './items.js';
import type { NewResource } from './resource-text.js';

/** Whether the owner has a standalone resource that says the same, so that a second would be a duplicate. */
export function isDeclaredAlready(files: Files, owner: Editable, { back }: Binding, wanted: NewResource): boolean {
  const counts = (name: string): boolean =>
    !(name in back) && !isMetaArgument(name) && name !== SECURITY_GROUP_RULES.description;
  const items = wanted.items.filter(({ name }) => counts(name));
  const saysTheSame = ({ kind, type, block }: Declaration): boolean =>
    kind === 'resource' &&
    type === wanted.type &&
    !repetitionArgument(block) &&
    [...block.attributes.keys()].filter(counts).length === items.length &&
    items.every((item) => isField(item) && argumentText(files, block, item.name) === item.code);
  const users = referencesTo(owner.module, owner.declaration.address);
  return (
    !wanted.loops.length &&
    users.some(({ declaration, reference }) => reference.attribute in back && saysTheSame(declaration))
  );
}
