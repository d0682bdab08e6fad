// The `moved` blocks that keep the instances of a stack that exists.
import { buildWith, createModuleLoader, type Declaration } from '../../../parser/index.js';
import { applyEdits, finishEdits, movedBlock, type EditBuilder } from '../../editing/index.js';
import { addressOf, createRun, repetitionsOf, type Instance, type Run } from '../../predict/index.js';
import { folderOfRoot } from '../other-roots.js';
import { NO_MIGRATION, type Migration } from '../proposal.js';
import { scopesOf, type Editable } from '../editable.js';
import { KNOWN_PREFIX } from './key-names.js';

const MOST_MOVES = 20;
const ONLY_MOVES =
  'The next plan must show only moves. An instance that it destroys lacks its `moved` block, and one that it changes has the wrong one.';

/** For a known member, which was its own key. */
function oldKeyOf({ key, names }: Instance): string | undefined {
  const value = names?.value.kind === 'mapping' ? names.value.fields.get('value') : undefined;
  const text = value?.kind === 'constant' ? String(value.value) : undefined;
  return key === text || key === `${KNOWN_PREFIX}-${text ?? ''}` ? text : undefined;
}

const keepsKey = (instance: Instance): boolean => instance.key !== undefined && oldKeyOf(instance) === instance.key;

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

const oldAddressOf = (instance: Instance): string => addressOf({ ...instance, key: oldKeyOf(instance) ?? 'OLD_KEY' });

const blockFor = (instance: Instance): string =>
  movedBlock(oldAddressOf(instance), addressOf({ ...instance, key: instance.key ?? 'NEW_KEY' }));

const freeingStep = (instance: Instance): string =>
  `First run \`terraform state mv '${oldAddressOf(instance)}' '${addressOf(instance)}'\`, since another instance gets that old key.`;

export function migrationOf(
  builder: EditBuilder,
  run: Run,
  place: Editable,
  blocks: readonly Declaration[],
): Migration {
  if (!blocks.length) return NO_MIGRATION;
  const rekeyed = rekeyedInstances(builder, run, place, blocks);
  // Terraform would chain a block that moves to a key with one that moves from it.
  const newAddresses = new Set(rekeyed.map((instance) => addressOf(instance)));
  const isInTheWay = (instance: Instance): boolean => newAddresses.has(oldAddressOf(instance));
  const instances = rekeyed.filter((instance) => !isInTheWay(instance));
  if (!instances.length) return { steps: ['Give each instance whose key changes a `moved` block.'], plan: ONLY_MOVES };
  const rest = instances.length > MOST_MOVES ? `, and likewise for the other ${instances.length - MOST_MOVES}` : '';
  return {
    steps: [
      ...rekeyed.filter(isInTheWay).slice(0, MOST_MOVES).map(freeingStep),
      `Add these blocks to the root module${rest}. Each \`OLD_KEY\` is the value that the instance was made for, as \`terraform state list\` shows it.`,
      ...(instances.some(({ key }) => key === undefined)
        ? ['`NEW_KEY` is the key that the plan gives it. One whose key stays needs no block.']
        : []),
    ],
    code: instances.slice(0, MOST_MOVES).map(blockFor).join('\n\n'),
    plan: ONLY_MOVES,
  };
}
