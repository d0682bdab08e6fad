import {
  passedProviders,
  type Configuration,
  type Declaration,
  type GraphNode,
  type Scope,
} from '../../parser/index.js';

type Keys = ReadonlySet<string>;

const keyOf = ({ name, alias }: { name: string; alias: string | undefined }): string =>
  alias ? `provider.${name}.${alias}` : `provider.${name}`;

/** The names that a provider has inside a called module, given those that it has in the caller. */
function keysInside({ module }: Scope, call: Declaration, outside: Keys): Keys {
  const passed = new Map(passedProviders(call).map(([inner, outer]) => [keyOf(inner), keyOf(outer)]));
  const isInherited = (key: string): boolean => {
    const hasAlias = key.split('.').length > 2;
    return !hasAlias && !passed.has(key) && !module?.declarations.has(key);
  };
  const received = [...passed].filter(([, outer]) => outside.has(outer)).map(([inner]) => inner);
  return new Set([...[...outside].filter(isInherited), ...received]);
}

/** The module calls without source that inherit a provider configuration or are passed it, at any depth. */
export function opaqueUsersOf({ declared, graph }: Configuration, provider: GraphNode): GraphNode[] {
  const own = declared[provider.index];
  const keysByScope = new Map<Scope, Keys>(own && [[own.scope, new Set([own.declaration.address])]]);
  for (const [scope, outside] of keysByScope) {
    for (const child of scope.children.values()) {
      const keys = child.caller && keysInside(child, child.caller.call, outside);
      if (keys?.size) keysByScope.set(child, keys);
    }
  }
  return [...keysByScope.keys()].flatMap(({ module, path }) => (module ? [] : (graph.byId.get(path) ?? [])));
}
