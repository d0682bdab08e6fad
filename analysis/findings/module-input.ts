import {
  declarationsOfKind,
  headerSpan,
  inputFaultsOf,
  isGap,
  nestedBlockType,
  type Scope,
} from '../../parser/index.js';
import { listed } from '../editing/index.js';
import { nearestName } from '../refactors/index.js';
import type { Observation, Rule, RuleContext } from './rule.js';

function* faultsOfCall(scope: Scope, { unreadFolders }: RuleContext): Iterable<Observation> {
  const { module, caller, path } = scope;
  if (!module || !caller) return;
  const { address, block } = caller.call;
  const { missing, onlyOverridden, unknown, blocks } = inputFaultsOf(scope);
  const isWhole = !module.diagnostics.some(isGap) && !unreadFolders.has(module.folder);
  const severity = isWhole ? 'error' : 'warning';
  const node = `${path} (expand)`;
  for (const argument of unknown) {
    const unset = declarationsOfKind(module, 'variable')
      .map(({ name }) => name)
      .filter((name) => !block.attributes.has(name));
    const meant = nearestName(argument.name, unset);
    const problem = `\`${address}\` has no input named \`${argument.name}\`${isWhole ? '' : ' in what could be read of it'}.`;
    const message = meant ? `${problem} Did you mean \`${meant}\`?` : problem;
    yield { severity, node, detail: argument.name, span: argument, message };
  }
  for (const inner of blocks) {
    const name = nestedBlockType(inner);
    const message = `A module's inputs are arguments, not blocks. Write \`${name} = …\`.`;
    yield { severity: 'error', node, detail: `block ${name}`, span: headerSpan(inner), message };
  }
  for (const { name } of onlyOverridden) {
    const message = `\`${name}\` has no default, so \`${address}\` must set it here, and not only in an override file.`;
    yield { severity, node, detail: `overridden ${name}`, span: headerSpan(block), message };
  }
  const names = missing.map(({ name }) => name).filter((name) => !blocks.map(nestedBlockType).includes(name));
  const message = `\`${address}\` does not set ${listed(names, 5)}, which ${names.length > 1 ? 'have' : 'has'} no default.`;
  if (names.length) yield { severity, node, detail: `required ${names.join(' ')}`, span: headerSpan(block), message };
}

export const moduleInput: Rule = {
  name: 'module-input',
  about: 'A module call lacks a required input, or sets one that the module does not have',
  remedy: 'Set the input or correct its name, or else change the module’s variables.',
  details: [
    'Terraform refuses both before it plans, whatever the call’s `count`. It is a warning where a part of the module could not be read.',
  ],
  severity: 'error',
  *check(context) {
    for (const scope of context.configuration.scopes.values()) yield* faultsOfCall(scope, context);
  },
};
