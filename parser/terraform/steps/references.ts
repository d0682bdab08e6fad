import { remark } from '../../source/index.js';
import { addNode, addNodeById, attach, connect, type GraphNode, type Reference } from '../../graph/index.js';
import { stepKey } from '../../hcl/index.js';
import type { Declaration, ModuleEdge, MissingReference, Scope } from '../model.js';
import { edgeKindOf } from '../inner-edges.js';
import { callVertex, declaredNode, validationVertex, type Build } from './build.js';

function noteMissing(build: Build, missing: MissingReference): void {
  const { scope, reference, outputOf } = missing;
  const { target, output = '' } = reference;
  build.missingReferences.push(missing);
  const key = `${scope.module?.folder ?? ''}\n${target}\n${outputOf ? output : ''}`;
  if (build.undeclared.has(key)) return;
  const message = outputOf
    ? `\`${target}\` has no output named \`${output}\`.`
    : `\`${target}\` is not declared here, so what it depends on is not known.`;
  build.undeclared.set(key, { ...remark('warning', message, reference), code: 'missing-reference' });
}

function resolve(build: Build, scope: Scope, from: GraphNode, reference: Reference): GraphNode {
  const { target, output } = reference;
  const node = declaredNode(build, scope, target);
  if (!node) {
    // People paste fragments, so what is not declared gets a placeholder.
    noteMissing(build, { scope, from, reference, outputOf: undefined });
    return addNodeById(build.graph, scope.prefix + target, 'declaration');
  }
  const child = node.kind === 'module' ? build.scopes.get(node.module) : undefined;
  if (!child?.module) return node;
  if (output !== undefined) {
    const named = declaredNode(build, child, `output.${output}`);
    if (named) return named;
    noteMissing(build, { scope, from, reference, outputOf: child });
  }
  // Terraform falls back to the whole module for an output that does not exist, too.
  return callVertex(build, child, 'close') ?? node;
}

/** The instance that a reference picks by a literal key. */
function fixedKeyOf({ syntax, addressSteps }: Reference): string | undefined {
  const step = syntax.steps[addressSteps];
  return step?.kind === 'index' ? stepKey(step)?.toString() : undefined;
}

/** Provisioners that name one fixed instance make the others wait for that one, which is no loop. Two wait for each other. */
function namesOneInstance({ references }: Declaration, reference: Reference): boolean {
  const key = fixedKeyOf(reference);
  if (key === undefined) return false;
  const siblings = references.filter(({ role, target }) => role === 'provisioner' && target === reference.target);
  return siblings.every((sibling) => (fixedKeyOf(sibling) ?? key) === key);
}

/** Terraform draws no edge from a vertex to itself, but rejects most such references in a later phase. */
function noteSelfReference(build: Build, node: GraphNode, reference: Reference): void {
  const declared = build.declared[node.index];
  const { role } = reference;
  if (node.kind === 'local' || node.kind === 'module' || node.kind === 'output') {
    connect(build.graph, node, node, edgeKindOf(reference), { kind: 'references', sites: [reference] });
    return;
  }
  if (!declared || role === 'depends_on' || role === 'validation') return;
  if (role === 'provisioner' && namesOneInstance(declared.declaration, reference)) return;
  build.selfReferences.push({ ...declared, node, reference, rejectedFrom: role === 'provisioner' ? 2 : 1 });
}

/** Joins `from` to whatever the reference, written in `scope`, waits for. */
export function connectReference(build: Build, scope: Scope, from: GraphNode, reference: Reference): void {
  const to = resolve(build, scope, from, reference);
  if (to === from) return noteSelfReference(build, from, reference);
  if (reference.role === 'action') {
    const sites = [reference];
    build.actionWaits.push({ from, to, kind: 'implicit', cause: { kind: 'references', sites }, sites });
    return;
  }
  const kind = edgeKindOf(reference);
  connect(build.graph, from, to, kind, { kind: 'references', sites: [reference] });
  if (to.kind !== 'variable' || !build.declared[to.index]?.declaration.block.blocks.length) return;
  const validation = validationVertex(build, to);
  if (validation && validation !== from)
    connect(build.graph, from, validation, kind, { kind: 'references', sites: [reference] });
}

/** The vertex that waits for a reference: an argument belongs to the called module's variable, not to the call. */
function referrer(
  build: Build,
  scope: Scope,
  declaration: Declaration,
  node: GraphNode,
  reference: Reference,
): GraphNode {
  if (reference.role === 'validation') return validationVertex(build, node) ?? node;
  const child =
    declaration.kind === 'module' && reference.role === 'argument' ? scope.children.get(declaration.name) : undefined;
  if (!child?.module) return node;
  const address = `var.${reference.holder.name}`;
  const declared = declaredNode(build, child, address);
  if (declared) return declared;
  const message = `\`${declaration.address}\` has no variable named \`${reference.holder.name}\`.`;
  const diagnostic = { ...remark('warning', message, reference.holder), code: 'missing-reference' } as const;
  build.undeclared.set(`${child.module.folder}\n${address}`, diagnostic);
  return addNode(build.graph, child.prefix + address, 'variable', child.path, undefined, 'declaration');
}

function connectModuleEdge(
  build: Build,
  scope: Scope,
  nodes: readonly (GraphNode | undefined)[],
  edge: ModuleEdge,
): void {
  if (edge.kind === 'open') {
    const { declaration, reference } = edge;
    const node = nodes[declaration.index];
    if (node) connectReference(build, scope, referrer(build, scope, declaration, node, reference), reference);
    return;
  }
  const from = nodes[edge.from];
  const to = nodes[edge.to];
  if (from && to) attach(build.graph, { from, to, kind: edge.edgeKind, cause: edge, sites: edge.sites });
}

export function connectReferences(build: Build): void {
  for (const [scope, nodes] of build.nodesByScope) {
    scope.module?.edges.forEach((edge) => connectModuleEdge(build, scope, nodes, edge));
  }
}
