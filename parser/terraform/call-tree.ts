import { gap, LIMITS, refuse, type Diagnostic, type Span } from '../source/index.js';
import { headerSpan } from './blocks.js';
import type { Declaration, Module, Scope } from './model.js';
import type { Resolved, Resolver } from './module-resolver.js';
import { lineageOf } from './scopes.js';

interface OpenScope extends Scope {
  readonly children: Map<string, Scope>;
}

const sourceSpan = ({ block }: Declaration): Span => block.attributes.get('source') ?? headerSpan(block);

function problemWith(
  call: Declaration,
  { asked, module, isLocal, failure, staleness }: Resolved,
): Diagnostic | undefined {
  const warning = (message: string): Diagnostic => ({
    ...gap('warning', message, sourceSpan(call)),
    code: 'unusable-source',
  });
  const name = `\`${call.address}\``;
  if (module) return undefined;
  if (failure) return warning(`${name} could not be downloaded, so it is one opaque node: ${failure}`);
  if (staleness)
    return warning(
      `The downloaded copy of ${name} ${staleness}, so the call is one opaque node. Run \`terraform init\`, or use \`--get\`.`,
    );
  if (!isLocal) return undefined;
  return warning(
    `The source of ${name} is missing, so it is one opaque node. Open a folder that also holds ${asked?.source ?? 'it'}.`,
  );
}

/** One note for all the calls that were never downloaded. */
function notDownloaded([first, ...others]: readonly Declaration[]): Diagnostic[] {
  if (!first) return [];
  const problem = others.length
    ? `The source of \`${first.address}\` and ${others.length} more ${others.length > 1 ? 'calls' : 'call'} is missing, so each is one opaque node.`
    : `The source of \`${first.address}\` is missing, so it is one opaque node.`;
  const message = `${problem} Run \`terraform init\` and open the folder again, or use \`unknot check --get\`.`;
  return [{ ...gap('note', message, sourceSpan(first)), code: 'missing-source' }];
}

/** Follows module calls from the root. Refuses a tree that would be too big before any of its graph is built. */
export function expandCalls(
  resolve: Resolver,
  root: Module | undefined,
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
  const problems = new Map<Declaration, Diagnostic>();
  const missing = new Set<Declaration>();
  let nodeCount = root?.declarations.size ?? 0;

  for (const scope of scopes.values()) {
    for (const call of scope.module?.calls ?? []) {
      const ancestors = lineageOf(scope);
      if (ancestors.length > LIMITS.moduleDepth) refuse('moduleDepth', `\`${call.address}\` in ${call.span.file}`);
      const resolved = resolve(scope, call);
      const isRecursive = ancestors.some((ancestor) => ancestor.module === resolved.module);
      const module = isRecursive ? undefined : resolved.module;
      const endless = `\`${call.address}\` calls a module that it is itself part of, so it never ends. Change its source.`;
      const problem: Diagnostic | undefined = isRecursive
        ? gap('error', endless, sourceSpan(call))
        : problemWith(call, resolved);
      if (problem) problems.set(call, problem);
      else if (!module) missing.add(call);

      nodeCount += 1 + (module?.declarations.size ?? 0);
      if (nodeCount > LIMITS.nodes) refuse('nodes');
      const path = scope.prefix + call.address;
      const downloaded = scope.downloaded || !resolved.isLocal;
      const caller = { scope, call, asked: resolved.asked };
      const child: OpenScope = { path, prefix: `${path}.`, module, caller, children: new Map(), downloaded };
      scope.children.set(call.name, child);
      scopes.set(path, child);
    }
  }
  if (nodeCount > LIMITS.nodes) refuse('nodes');
  diagnostics.push(...problems.values(), ...notDownloaded([...missing]));
  return [top, scopes];
}
