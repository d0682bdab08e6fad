import {
  joinPath,
  providerKeyOf,
  within,
  type Configuration,
  type Declaration,
  type GraphNode,
  type Module,
  type Reference,
} from '../../../parser/index.js';
import { removeEntries } from '../drop-depends-on.js';
import {
  addVariable,
  blockText,
  createEditBuilder,
  listed,
  outputFor,
  quote,
  removeLines,
  replace,
  RESERVED_VARIABLES,
  rewritten,
  sourceText,
  takeAddress,
  withLeadingComments,
  type EditBuilder,
} from '../../editing/index.js';
import { WORKLOAD_PROVIDER } from '../../knowledge/index.js';
import { RISK, unfit, type Proposal } from '../proposal.js';
import type { Given } from '../../predict/index.js';
import { backwardCrossing, forwardCrossing } from './contract.js';
import { migrationFor } from './migration.js';
import { isManaged, partition } from './partition.js';
import { hasDoubtfulPath, movedPaths, requirementsFor, simplifyPaths } from './relocation.js';

function referencesWhere(
  module: Module,
  { references }: Declaration,
  test: (target: Declaration) => boolean,
): Reference[] {
  return references.filter(({ target }) => {
    const declaration = module.declarations.get(target);
    return declaration && test(declaration);
  });
}

function freeFolder({ files, root }: Configuration, wanted: string): string {
  const isTaken = (name: string): boolean =>
    [...files.keys()].some((path) => path.startsWith(`${joinPath(root.module?.folder ?? '.', name)}/`));
  let name = wanted;
  for (let number = 2; isTaken(name); number++) name = `${wanted}-${number}`;
  return name;
}

/** A declaration's text without some of its `depends_on` entries. */
function withoutWaits(
  code: string,
  declaration: Declaration,
  waits: readonly Reference[],
  files: Configuration['files'],
): string {
  const holder = waits[0]?.holder;
  if (holder?.value.kind !== 'tuple') return code;
  const kept = holder.value.items
    .filter((item) => !waits.some((wait) => within(wait, item)))
    .map(({ start, end }) => sourceText(files, { file: declaration.span.file, start, end }));
  return kept.length
    ? code.replace(sourceText(files, holder), () => `depends_on = [${kept.join(', ')}]`)
    : code.split(sourceText(files, holder)).reduce((above, below) => above.trimEnd() + below);
}

/** A value that crosses has one name, as an output in one root and a variable in the other, so it must suit both. */
function takeClashingNames(builder: EditBuilder, module: Module, second: readonly Declaration[]): void {
  for (const name of RESERVED_VARIABLES) takeAddress(builder, module, `output.${name}`);
  for (const { kind, name } of module.declarations.values())
    if (kind === 'variable') takeAddress(builder, module, `output.${name}`);
  for (const { kind, name } of second) if (kind === 'output') takeAddress(builder, module, `var.${name}`);
}

/** Cuts every reference from what stays to what leaves. Returns the second root's outputs, and what the cuts cost. */
function cutBackwards(
  configuration: Configuration,
  builder: EditBuilder,
  moved: ReadonlySet<Declaration>,
  folder: string,
): { outputs: [name: string, code: string][]; costs: string[] } {
  const module = configuration.root.module ?? unfit('the root module is missing');
  const variables = new Map<string, string>();
  const costs: string[] = [];
  for (const declaration of module.declarations.values()) {
    const backwards = moved.has(declaration) ? [] : referencesWhere(module, declaration, (target) => moved.has(target));
    const waits = backwards.filter(({ role }) => role === 'depends_on');
    if (backwards.some(({ role }) => role === 'trigger')) unfit('a trigger cannot cross roots');
    if (waits.length) {
      removeEntries(builder, waits);
      costs.push(
        `\`${declaration.address}\` no longer waits for ${listed(waits.map(({ target }) => target))}, which is now applied after it. If it cannot work without that, this split is wrong for you.`,
      );
    }
    for (const reference of backwards.filter((each) => !waits.includes(each))) {
      const { span, code, wanted } = backwardCrossing(configuration.files, declaration, reference);
      const name =
        variables.get(code) ??
        addVariable(builder, module, wanted, [
          `description = ${quote(`Flows backwards: the output of the same name in ./${folder}.`)}`,
          'type = any',
        ]);
      if (!variables.has(code))
        costs.push(
          `Warning: \`${name}\` flows backwards, so it becomes a variable of the first root. Give it a value by hand until \`${folder}\` has been applied.`,
        );
      variables.set(code, name);
      replace(builder, span, `var.${name}`);
    }
  }
  return { outputs: [...variables].map(([code, name]) => [name, code]), costs };
}

/** The first root must forget what it managed, or its next apply would destroy it. */
function takeOut(builder: EditBuilder, declaration: Declaration): void {
  if (declaration.check) return;
  const span = withLeadingComments(builder.files, declaration.span);
  if (isManaged(declaration))
    replace(
      builder,
      span,
      blockText('removed', [`from = ${declaration.address}`], ['lifecycle {\ndestroy = false\n}']),
    );
  else removeLines(builder, span);
}

/** Moves a provider's resources, and what depends on them, to a root of their own. */
export function splitAtProvider(configuration: Configuration, provider: GraphNode, given: Given): Proposal {
  const { files } = configuration;
  const module = configuration.root.module ?? unfit('the root module is missing');
  const { moved, copied } = partition(configuration, provider);
  const providerName = configuration.declared[provider.index]?.declaration.name ?? 'second';
  const folder = freeFolder(configuration, WORKLOAD_PROVIDER.test(providerName) ? 'workloads' : providerName);
  const builder = createEditBuilder(files);
  for (const declaration of moved) takeOut(builder, declaration);
  const second = [...module.declarations.values()].filter(
    (declaration) => (moved.has(declaration) || copied.has(declaration)) && !declaration.check,
  );
  takeClashingNames(builder, module, second);
  const backwards = cutBackwards(configuration, builder, moved, folder);
  if (module.imports.some(({ to }) => [...moved].some(({ address }) => to === address || to.startsWith(`${address}.`))))
    unfit('an import would be left behind');

  const inputs = new Map<string, string>();
  const relocate = (declaration: Declaration): string => {
    const outward = referencesWhere(module, declaration, (target) => isManaged(target) && !moved.has(target));
    if (outward.some(({ role }) => role === 'trigger')) unfit('a trigger cannot cross roots');
    const crossings = outward
      .filter(({ role }) => role !== 'depends_on')
      .map((reference) => {
        const { span, code, wanted } = forwardCrossing(files, reference);
        const names = [wanted, `${wanted}_value`];
        inputs.set(code, inputs.get(code) ?? outputFor(builder, module, names, code, ['sensitive = true']));
        return { ...span, text: `var.${inputs.get(code) ?? ''}` };
      });
    const code = rewritten(files, withLeadingComments(files, declaration.span), [
      ...crossings,
      ...movedPaths(declaration),
    ]);
    const tidy = simplifyPaths(
      withoutWaits(
        code,
        declaration,
        outward.filter(({ role }) => role === 'depends_on'),
        files,
      ),
    );
    return declaration.kind === 'local' ? blockText('locals', [tidy]) : tidy;
  };
  const textOfKind = (...kinds: string[]): string[] => second.filter(({ kind }) => kinds.includes(kind)).map(relocate);
  const providers = new Set(
    second.flatMap(({ kind, type, name, block }) =>
      kind === 'provider' ? [name] : type ? [providerKeyOf(type, block).name] : [],
    ),
  );
  const main = [
    ...requirementsFor(files, module, providers),
    ...textOfKind('provider'),
    ...textOfKind('local', 'data', 'ephemeral', 'resource', 'module', 'check'),
  ];
  const outputs = [
    ...textOfKind('output'),
    ...backwards.outputs.map(([name, code]) => blockText(`output "${name}"`, [`value = ${code}`, 'sensitive = true'])),
  ];
  const variables = [
    ...textOfKind('variable'),
    ...[...inputs.values()].map((name) =>
      blockText(`variable "${name}"`, ['description = "The output of the same name in the first root."', 'type = any']),
    ),
  ];
  for (const [name, blocks] of Object.entries({ main, variables, outputs })) {
    if (blocks.length)
      builder.edits.push({
        file: joinPath(module.folder, folder, `${name}.tf`),
        start: 0,
        end: 0,
        text: `${blocks.join('\n\n')}\n`,
      });
  }

  const resources = second.filter((declaration) => moved.has(declaration) && isManaged(declaration));
  const leavingOutputs = second.filter(({ kind }) => kind === 'output').map(({ name }) => name);
  const doubtfulPaths = second.filter(hasDoubtfulPath).map(({ address }) => address);
  const sharedInputs = second.filter(({ kind }) => kind === 'variable').map(({ address }) => address);
  return {
    kind: 'split-root',
    subject: providerName,
    builder,
    risk: RISK.splitsState,
    safety: 'moves-state',
    relocation: { root: joinPath(module.folder, folder), moved: new Map(), handovers: [] },
    title: `Move ${
      listed(
        resources.map(({ address }) => address),
        2,
      ) || 'the lookups'
    } to a second root, \`${folder}\``,
    summary: `The \`${providerName}\` provider is then configured from the first root's outputs, after what it needs exists.`,
    costs: [
      `Two states: apply the first root and then \`${folder}\`, and destroy in the opposite order.`,
      ...backwards.costs,
      ...(leavingOutputs.length
        ? [
            `The ${leavingOutputs.length > 1 ? 'outputs' : 'output'} ${listed(leavingOutputs, 8)} will come from \`${folder}\`. Whatever reads the first root's state for that must read the second's.`,
          ]
        : []),
      ...(doubtfulPaths.length
        ? [`Check the paths in ${listed(doubtfulPaths)}: a relative one now starts in \`${folder}\`.`]
        : []),
      ...(sharedInputs.length
        ? [
            `Give \`${folder}\` the same values for ${listed(sharedInputs)}. No \`.tfvars\` file is copied, so it would take the defaults.`,
          ]
        : []),
      `The first root keeps its \`${providerName}\` provider block, which Terraform needs in order to forget the objects. Delete it and the \`removed\` blocks after that apply.`,
    ],
    migration: migrationFor(configuration, given, folder, resources, [...inputs.values()]),
  };
}
