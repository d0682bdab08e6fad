import type { Configuration, Scope } from '../../../parser/index.js';
import { layOut, lifecycleFlag, repetitionArgument } from '../../editing/index.js';
import { SECURITY_GROUP_RULES, type Binding } from '../../knowledge/index.js';
import { NO_MIGRATION, type Migration } from '../proposal.js';
import { scopesOf, type Editable } from '../editable.js';
import type { NewResource } from './resource-text.js';

function instancePrefix({ caller }: Scope): string {
  return caller
    ? `${instancePrefix(caller.scope)}${caller.call.address}${repetitionArgument(caller.call.block) ? '["KEY"]' : ''}.`
    : '';
}

export function importsFor(
  configuration: Configuration,
  owner: Editable,
  binding: Binding,
  resources: readonly NewResource[],
): Migration {
  const { address, block } = owner.declaration;
  const guard = lifecycleFlag(block, 'prevent_destroy')
    ? ` \`${address}\` has \`prevent_destroy\`, so a replacement would abort the plan.`
    : '';
  const never = `It must not replace or destroy \`${address}\`.${guard}`;
  if (!resources.length) return NO_MIGRATION;
  if (!binding.importId) {
    return {
      steps: [
        binding.isIdempotent
          ? `\`${binding.standalone}\` needs no import: creating it asks again for what is in place. Remove nothing by hand.`
          : `\`${binding.standalone}\` cannot be imported. If \`${address}\` exists, delete the new resources of the entries that it has: those stay in place, unmanaged.`,
      ],
      plan: `The next plan must only create the new resources. ${never}`,
    };
  }
  const keyOf = ({ loops: [first, second] }: NewResource): string =>
    !first ? '' : !second && (first.form === 'count' || first.form === 'condition') ? '[0]' : '["KEY"]';
  const { legacy } = SECURITY_GROUP_RULES;
  const idOf = ({ type }: NewResource): string => (type === legacy.type ? legacy.importId : (binding.importId ?? ''));
  const blocks = scopesOf(configuration, owner.module)
    .slice(0, 5)
    .flatMap((scope) =>
      resources.map(
        (resource) =>
          `import {\nto = ${instancePrefix(scope)}${resource.type}.${resource.name}${keyOf(resource)}\nid = "${idOf(resource)}"\n}`,
      ),
    );
  return {
    steps: [
      'Removing the inline form deletes nothing, so each entry that already exists must be imported, or creating it again may fail as a duplicate. `moved` cannot do this.',
      ...(binding.lookup ? [`Look the ids up with \`${binding.lookup}\`.`] : []),
      'Add the blocks below to the root module, one for each instance, with real ids. Leave out entries that were never created: importing those fails.',
    ],
    code: layOut(blocks.join('\n\n')),
    plan: `The next plan must import the entries that exist and create the rest. ${never}`,
  };
}
