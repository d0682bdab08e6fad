// How a module names something that lies in a module below it. Only an output leads out of one.
import {
  lineageOf,
  reachable,
  remembered,
  type Configuration,
  type Declaration,
  type GraphNode,
  type Module,
  type Scope,
} from '../../../parser/index.js';
import { addOutput, quote, repetitionArgument, slug, type EditBuilder } from '../../editing/index.js';
import { isEditable } from '../editable.js';
import { unfit } from '../unfit.js';

/** The edits of one fix, and what they have declared so far. */
export interface Wiring {
  readonly configuration: Configuration;
  readonly builder: EditBuilder;
  /** New outputs and variables, by their module's folder and their purpose. */
  readonly added: Map<string, string>;
  /** All that waits for a waiter. To wait for one of these would close a loop. */
  readonly blocked: ReadonlySet<GraphNode>;
}

function isEditableModule(scope: Scope): scope is Scope & { readonly module: Module } {
  const declarations = [...(scope.module?.declarations.values() ?? [])];
  return declarations.some((declaration) => isEditable({ scope, declaration }));
}

/** `project_service_kms`. A resource's own name often says nothing without its type. */
export const nameFor = ({ type, name }: Declaration): string => slug(`${type.replace(/^[^_]+_/, '')}_${name}`);

/** The name of an output that waits for `needed`. In a module of one's own, it must wait for no other resource. */
function outputBehind({ configuration, blocked }: Wiring, scope: Scope, needed: GraphNode): string | undefined {
  const before = reachable([needed], 'needs');
  const isNarrow = (output: GraphNode): boolean =>
    [...reachable([output], 'needs')].every((node) => node.kind !== 'resource' || before.has(node));
  const outputs = [...reachable([needed], 'neededBy')].filter(
    (node) => node.kind === 'output' && node.module === scope.path && !blocked.has(node),
  );
  const output = outputs.find(isNarrow) ?? (isEditableModule(scope) ? undefined : outputs[0]);
  return output && configuration.declared[output.index]?.declaration.name;
}

function newOutput(wiring: Wiring, module: Module, name: string, entry: string): string {
  const description = `description = ${quote(`Known once ${entry} exists, for callers to wait for.`)}`;
  return remembered(wiring.added, `${module.folder} output ${entry}`, () =>
    addOutput(wiring.builder, module, [`${name}_ready`], [description, 'value = true'], [`depends_on = [${entry}]`]),
  );
}

/** What to write in `home` to wait for `needed`, in a `depends_on` or as a value. */
export function entryFor(wiring: Wiring, home: Scope, needed: GraphNode, use: 'depends_on' | 'value'): string {
  const { scope, declaration } = wiring.configuration.declared[needed.index] ?? unfit('it is not declared');
  const child = lineageOf(scope).find(({ caller }) => caller?.scope === home);
  if (!child?.caller) return declaration.address;
  const { address, block } = child.caller.call;
  // Without a literal key, a value reads the whole call. With one, it waits for that output of every instance.
  const repetition = use === 'value' ? repetitionArgument(block)?.name : undefined;
  if (repetition === 'for_each') return address;
  const read = (output: string): string => (repetition ? `try(${address}[0].${output}, null)` : `${address}.${output}`);
  const existing = outputBehind(wiring, child, needed);
  if (existing) return read(existing);
  if (!isEditableModule(child)) return address;
  const inner = entryFor(wiring, child, needed, 'depends_on');
  return read(newOutput(wiring, child.module, nameFor(declaration), inner));
}
