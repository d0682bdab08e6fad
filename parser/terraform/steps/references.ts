import { addNode, connect, describeVertex, type GraphNode } from '../../graph/index.js';
import { stepKey } from '../../hcl/index.js';
import type { Declaration, Reference, Scope } from '../model.js';
import { callVertex, type Build } from './build.js';

/** People paste fragments, so what is not declared gets a placeholder and a warning. */
function placeholder(build: Build, scope: Scope, address: string, reference: Reference): GraphNode {
  const key = `${scope.module?.folder ?? ''}\n${address}`;
  const message =
    reference.output && address.startsWith('output.')
      ? `\`${reference.target}\` has no output named \`${reference.output}\`.`
      : `\`${address}\` is not declared here, so what it depends on is not known.`;
  if (!build.undeclared.has(key)) build.undeclared.set(key, { severity: 'warning', message, span: reference });
  const id = scope.prefix + address;
  const { kind, module } = describeVertex(id);
  return addNode(build.graph, id, kind, module, undefined, 'declaration');
}

function resolve(build: Build, scope: Scope, reference: Reference): GraphNode {
  const { target, output } = reference;
  const node = build.nodesByScope.get(scope)?.get(target);
  if (!node) return placeholder(build, scope, target, reference);
  const child = node.kind === 'module' ? build.scopes.get(node.module) : undefined;
  if (!child?.module) return node;
  if (output === undefined) return callVertex(build, child, 'close') ?? node;
  return (
    build.nodesByScope.get(child)?.get(`output.${output}`) ?? placeholder(build, child, `output.${output}`, reference)
  );
}

/** Terraform draws no edge from a vertex to itself, but rejects most such references in a later phase. */
function noteSelfReference(build: Build, node: GraphNode, reference: Reference): void {
  const declared = build.declared[node.index];
  const { role, syntax, addressSteps } = reference;
  if (node.kind === 'local' || node.kind === 'module' || node.kind === 'output') {
    connect(build.graph, node, node, role === 'depends_on' ? 'explicit' : 'implicit', reference);
    return;
  }
  if (!declared || role === 'depends_on' || role === 'validation') return;
  const step = syntax.steps[addressSteps];
  // A provisioner that names one fixed instance makes the others wait for that one, which is no loop.
  if (role === 'provisioner' && step?.kind === 'index' && stepKey(step) !== undefined) return;
  build.selfReferences.push({ ...declared, node, reference, rejectedFrom: role === 'provisioner' ? 2 : 1 });
}

/** Joins `from` to whatever the reference, written in `scope`, waits for. */
export function connectReference(build: Build, scope: Scope, from: GraphNode, reference: Reference): void {
  const to = resolve(build, scope, reference);
  if (to === from) return noteSelfReference(build, from, reference);
  const kind = reference.role === 'depends_on' ? 'explicit' : 'implicit';
  connect(build.graph, from, to, kind, reference);
  if (to.kind !== 'variable' || !build.declared[to.index]?.declaration.block.blocks.length) return;
  const validation = build.nodesByScope.get(scope)?.get(`${reference.target} (validation)`);
  if (validation && validation !== from) connect(build.graph, from, validation, kind, reference);
}

/** The vertex that waits for a reference: an argument belongs to the called module's variable, not to the call. */
function referrer(
  build: Build,
  scope: Scope,
  declaration: Declaration,
  node: GraphNode,
  reference: Reference,
): GraphNode {
  if (reference.role === 'validation')
    return build.nodesByScope.get(scope)?.get(`${declaration.address} (validation)`) ?? node;
  const child =
    declaration.kind === 'module' && reference.role === 'argument' ? scope.children.get(declaration.name) : undefined;
  if (!child?.module) return node;
  const address = `var.${reference.holder.name}`;
  const declared = build.nodesByScope.get(child)?.get(address);
  if (declared) return declared;
  const message = `\`${declaration.address}\` has no variable named \`${reference.holder.name}\`.`;
  build.undeclared.set(`${child.module.folder}\n${address}`, { severity: 'warning', message, span: reference.holder });
  return addNode(build.graph, child.prefix + address, 'variable', child.path, undefined, 'declaration');
}

export function connectReferences(build: Build): void {
  for (const [scope, nodes] of build.nodesByScope) {
    for (const declaration of scope.module?.declarations.values() ?? []) {
      const node = nodes.get(declaration.address);
      if (!node) continue;
      for (const reference of declaration.references) {
        connectReference(build, scope, referrer(build, scope, declaration, node, reference), reference);
      }
    }
  }
}
