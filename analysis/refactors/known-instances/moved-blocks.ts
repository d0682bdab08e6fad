// The `moved` blocks that keep the instances of a stack that exists.
import { buildWith, createModuleLoader, printKey, type Declaration } from '../../../parser/index.js';
import { applyEdits, finishEdits, type EditBuilder } from '../../editing/index.js';
import { addressOf, createRun, repetitionsOf, type Instance, type Run } from '../../predict/index.js';
import { folderOfRoot } from '../other-roots.js';
import { NO_MIGRATION, scopesOf, type Editable, type Migration } from '../proposal.js';

const MOST_MOVES = 20;

/** Whether its key is its own value, as it was before. */
function keepsKey({ key, names }: Instance): boolean {
  const value = names?.value.kind === 'mapping' ? names.value.fields.get('value') : undefined;
  return value?.kind === 'constant' && value.value === key;
}

/** The instances that get a new key, as the edited source has them. */
function rekeyedInstances(
  builder: EditBuilder,
  run: Run,
  { module }: Editable,
  blocks: readonly Declaration[],
): Instance[] {
  const { configuration, given, scenario } = run;
  const loader = createModuleLoader(applyEdits(configuration.files, finishEdits(builder)), configuration.modules);
  const edited = createRun(buildWith(loader, folderOfRoot(configuration), given.variables), scenario, given);
  return scopesOf(configuration, module).flatMap((old) =>
    blocks.flatMap((block) => {
      const scope = edited.configuration.scopes.get(old.path);
      const declaration = scope?.module?.declarations.get(block.address);
      const wasUnknown = repetitionsOf(run, { scope: old, declaration: block }).some(({ doubt }) => doubt);
      const repetitions = scope && declaration && wasUnknown ? repetitionsOf(edited, { scope, declaration }) : [];
      return repetitions.flatMap(({ instances }) => instances).filter((instance) => !keepsKey(instance));
    }),
  );
}

function movedBlock(instance: Instance): string {
  const whole = addressOf({ ...instance, key: undefined });
  return `moved {\n  from = ${whole}["OLD_KEY"]\n  to   = ${whole}${printKey(instance.key ?? 'NEW_KEY')}\n}`;
}

export function migrationOf(
  builder: EditBuilder,
  run: Run,
  place: Editable,
  blocks: readonly Declaration[],
): Migration {
  if (!blocks.length) return NO_MIGRATION;
  const instances = rekeyedInstances(builder, run, place, blocks);
  const rest = instances.length > MOST_MOVES ? `, and likewise for the other ${instances.length - MOST_MOVES}` : '';
  return {
    steps: [
      `Add these blocks to the root module${rest}. Each \`OLD_KEY\` is the value that the instance was made for, as \`terraform state list\` shows it.`,
      ...(instances.some(({ key }) => key === undefined)
        ? ['`NEW_KEY` is the key that the plan gives it. One whose key stays needs no block.']
        : []),
    ],
    code: instances.slice(0, MOST_MOVES).map(movedBlock).join('\n\n'),
    plan: 'The next plan must show only moves. An instance that it destroys lacks its `moved` block, and one that it changes has the wrong one.',
  };
}
