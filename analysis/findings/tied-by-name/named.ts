// The resources of a configuration, by the names that they give their objects.
import { addToGroup, remembered } from '../../../parser/index.js';
import { instancesOfNode, type Instance, type Run } from '../../predict/index.js';
import { nodesOfTypes, type DeclaredNode } from '../own-nodes.js';
import { argumentAt, type Argument } from './arguments.js';
import type { TypeNaming } from './mentions.js';
import { outlinesOf, textsOf, type Texts } from './sameness.js';

/** One instance of a resource, with the argument that holds a name. */
export interface End {
  readonly resource: DeclaredNode;
  readonly instance: Instance;
  readonly argument: Argument;
}

type Index = (naming: TypeNaming) => ReadonlyMap<string, readonly End[]>;

/** A name is spelled in full only once its outline has been found. */
export interface Named {
  readonly byOutline: Index;
  readonly byText: Index;
}

function indexByName(run: Run, { type, name }: TypeNaming, texts: Texts): Map<string, End[]> {
  const index = new Map<string, End[]>();
  const imported = new Set(run.configuration.root.module?.imports.map(({ to }) => to));
  for (const resource of nodesOfTypes(run.configuration, new Set([type]))) {
    const { kind, block } = resource.declaration;
    // What is imported is there already.
    const argument = kind === 'resource' && !imported.has(resource.node.id) && argumentAt(block, name);
    if (!argument) continue;
    for (const instance of instancesOfNode(run, resource.node))
      for (const text of texts(run, instance, argument.value))
        addToGroup(index, text, { resource, instance, argument });
  }
  return index;
}

function indexBy(run: Run, texts: Texts): Index {
  const indexes = new Map<string, Map<string, End[]>>();
  return (naming) => remembered(indexes, `${naming.type}.${naming.name}`, () => indexByName(run, naming, texts));
}

export const namedIn = (run: Run): Named => ({ byOutline: indexBy(run, outlinesOf), byText: indexBy(run, textsOf) });
