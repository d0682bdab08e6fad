import * as z from 'zod/mini';
import { parseExpression, stepKey } from '../hcl/index.js';
import { jsonFields } from '../source/index.js';
import { NOT_OBJECTS, THREE_PART_ROOTS } from '../terraform/index.js';
import { JSON_CONFIGURATION, modulesIn, type JsonBlock } from './json-configuration.js';
import { goesPastNames } from './member-reads.js';
import type { PlanLink } from './model.js';

/** Terraform lists each reference whole, and then each of its beginnings. Only the whole ones count. */
function referencesUnder(expression: unknown): string[] {
  const found: string[] = [];
  const pending = [expression];
  for (const part of pending) {
    for (const [name, inner] of Object.entries(jsonFields(part))) {
      if (name === 'references' && Array.isArray(inner))
        found.push(...inner.filter((item) => typeof item === 'string'));
      else if (name !== 'constant_value') pending.push(inner);
    }
  }
  return found.filter((text, i) => ![`${text}.`, `${text}[`].some((start) => found[i - 1]?.startsWith(start)));
}

function targetOf(prefix: string, text: string): Pick<PlanLink, 'to' | 'key' | 'attribute' | 'isPart'> | undefined {
  const syntax = parseExpression(text);
  if (syntax?.kind !== 'reference' || NOT_OBJECTS.has(syntax.root)) return undefined;
  const names = syntax.steps.flatMap((step) => (step.kind === 'attribute' ? [step.name] : []));
  const goesPast = (count: number): true | undefined => goesPastNames(syntax.steps, count) || undefined;
  if (syntax.root === 'module') {
    const [call = '', output] = names;
    return { to: `${prefix}module.${call}${output ? `.output.${output}` : ' (close)'}`, isPart: goesPast(2) };
  }
  const length = THREE_PART_ROOTS.has(syntax.root) ? 2 : 1;
  const next = syntax.steps[length];
  const to = prefix + [syntax.root, ...names.slice(0, length)].join('.');
  if (syntax.root === 'var' || syntax.root === 'local') return { to, isPart: goesPast(1) };
  const key = next?.kind === 'index' ? stepKey(next) : undefined;
  return { to, key, attribute: names[length], isPart: goesPast(length + 1) };
}

/** The references that `terraform show -json` lists. It has no local values, so a chain ends at one. */
export function linksIn({ provider_config = {}, root_module }: z.infer<typeof JSON_CONFIGURATION>): PlanLink[] {
  const links: PlanLink[] = [];
  const link = (prefix: string, from: string, references: readonly string[] = [], argument?: string): void => {
    const role = argument === 'depends_on' ? 'depends_on' : 'argument';
    for (const target of references.flatMap((text) => targetOf(prefix, text) ?? []))
      if (target.to !== from) links.push({ from, role, argument, ...target });
  };
  const linkRepetition = (prefix: string, from: string, block: JsonBlock): void => {
    link(prefix, from, referencesUnder(block.count_expression), 'count');
    link(prefix, from, referencesUnder(block.for_each_expression), 'for_each');
    link(prefix, from, block.depends_on, 'depends_on');
  };

  const providers = new Map<string, string>();
  for (const [key, { name, full_name = name, alias, module_address, expressions }] of Object.entries(provider_config)) {
    const prefix = module_address ? `${module_address}.` : '';
    const id = `${prefix}provider["${full_name}"]${alias ? `.${alias}` : ''}`;
    providers.set(key, id);
    link(prefix, id, referencesUnder(expressions));
  }

  for (const { path, prefix, resources = [], outputs = {}, module_calls = {} } of modulesIn(root_module)) {
    const enclose = (first: string, last = first): void => {
      if (!path) return;
      links.push({ from: first, to: `${path} (expand)`, role: 'structure' });
      links.push({ from: `${path} (close)`, to: last, role: 'structure' });
    };
    for (const resource of resources) {
      const from = prefix + resource.address;
      const provider = providers.get(resource.provider_config_key) ?? `provider.${resource.provider_config_key}`;
      links.push({ from, to: provider, role: 'provider' });
      enclose(from);
      linkRepetition(prefix, from, resource);
      for (const [name, value] of Object.entries(resource.expressions ?? {}))
        link(prefix, from, referencesUnder(value), name);
    }
    for (const [name, { expression, depends_on }] of Object.entries(outputs)) {
      const from = `${prefix}output.${name}`;
      enclose(from);
      link(prefix, from, referencesUnder(expression), 'value');
      link(prefix, from, depends_on, 'depends_on');
    }
    for (const [name, call] of Object.entries(module_calls)) {
      const inner = `${prefix}module.${name}`;
      enclose(`${inner} (expand)`, `${inner} (close)`);
      linkRepetition(prefix, `${inner} (expand)`, call);
      for (const [variable, value] of Object.entries(call.expressions ?? {})) {
        links.push({ from: `${inner} (close)`, to: `${inner}.var.${variable}`, role: 'structure' });
        link(prefix, `${inner}.var.${variable}`, referencesUnder(value), variable);
      }
    }
  }
  return links;
}
