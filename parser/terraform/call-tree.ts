import { LIMITS, refuse, type Diagnostic, type Span } from '../source/index.js';
import { textOf } from './meta-arguments.js';
import type { Declaration, Module, Scope } from './model.js';
import { localSourceFolder, type ModuleLoader } from './module-loader.js';

interface OpenScope extends Scope {
  readonly children: Map<string, Scope>;
}

function ancestorsOf(scope: Scope): Scope[] {
  return scope.caller ? [scope, ...ancestorsOf(scope.caller.scope)] : [scope];
}

function whyMissing(call: Declaration, isLocal: boolean, isRecursive: boolean): Diagnostic {
  const source = call.block.attributes.get('source');
  const span: Span = source ?? { ...call.span, end: call.block.bodyStart };
  if (isRecursive)
    return {
      severity: 'error',
      span,
      message: `\`${call.address}\` calls a module that it is itself part of, so it never ends. Change its source.`,
    };
  const remedy = isLocal
    ? `Open a folder that also holds ${textOf(source?.value) ?? 'it'}.`
    : 'Run `terraform init`, then open the folder again.';
  return {
    severity: isLocal ? 'warning' : 'note',
    span,
    message: `The source of \`${call.address}\` is missing, so it is one opaque node. ${remedy}`,
  };
}

/** Follows module calls from the root. Refuses a tree that would be too big before any of its graph is built. */
export function expandCalls(
  loader: ModuleLoader,
  root: Module | undefined,
  manifest: ReadonlyMap<string, string>,
  diagnostics: Diagnostic[],
): [Scope, Map<string, Scope>] {
  const top: OpenScope = {
    path: '',
    prefix: '',
    module: root,
    caller: undefined,
    children: new Map(),
    downloaded: false,
  };
  const scopes = new Map([['', top]]);
  const reported = new Set<Declaration>();
  let nodeCount = root?.declarations.size ?? 0;
  for (const scope of scopes.values()) {
    for (const call of scope.module?.declarations.values() ?? []) {
      if (call.kind !== 'module' || !scope.module) continue;
      const path = scope.prefix + call.address;
      const ancestors = ancestorsOf(scope);
      if (ancestors.length > LIMITS.moduleDepth) refuse('moduleDepth', `\`${call.address}\` in ${call.span.file}`);
      const localFolder = localSourceFolder(scope.module, call);
      const folder =
        localFolder ??
        manifest.get(
          path
            .split('.')
            .filter((_, i) => i % 2)
            .join('.'),
        );
      const isRecursive = ancestors.some(({ module }) => module?.folder === folder);
      const module = folder === undefined || isRecursive ? undefined : loader.load(folder);
      if (!module && !reported.has(call)) diagnostics.push(whyMissing(call, localFolder !== undefined, isRecursive));
      if (!module) reported.add(call);
      nodeCount += 1 + (module?.declarations.size ?? 0);
      if (nodeCount > LIMITS.nodes) refuse('nodes');
      const downloaded = scope.downloaded || localFolder === undefined;
      const child: OpenScope = {
        path,
        prefix: `${path}.`,
        module,
        caller: { scope, call },
        children: new Map(),
        downloaded,
      };
      scope.children.set(call.name, child);
      scopes.set(path, child);
    }
  }
  if (nodeCount > LIMITS.nodes) refuse('nodes');
  return [top, scopes];
}
