import { asReference, type Attribute, type Block } from '../hcl/index.js';
import { gap, remark, spanOf, type Diagnostic, type Span } from '../source/index.js';
import { withEscapedInputs } from './call-inputs.js';
import { isOverridePath } from './file-names.js';
import { headerSpan, textOf } from './blocks.js';
import type { Declaration, DeclarationKind, Import, Module, SourceFile, TypeGroup } from './model.js';
import { findModuleEdges } from './inner-edges.js';
import { readMove } from './moves.js';
import { mergeOverride, refusalsOfOverride } from './overrides.js';
import { readRequirements } from './provider-names.js';
import { referencesInBlock, referencesInLocal } from './references.js';

/** Its index and its references are set once override files have been merged in. */
type OpenDeclaration = { -readonly [Key in keyof Declaration]: Declaration[Key] };

interface NamedBlock {
  readonly kind: DeclarationKind;
  readonly prefix: string;
  readonly labelCount: number;
}

/** The block types that declare one object. */
const NAMED_BLOCKS: readonly NamedBlock[] = [
  { kind: 'resource', prefix: '', labelCount: 2 },
  { kind: 'data', prefix: 'data.', labelCount: 2 },
  { kind: 'ephemeral', prefix: 'ephemeral.', labelCount: 2 },
  { kind: 'action', prefix: 'action.', labelCount: 2 },
  { kind: 'variable', prefix: 'var.', labelCount: 1 },
  { kind: 'output', prefix: 'output.', labelCount: 1 },
  { kind: 'module', prefix: 'module.', labelCount: 1 },
  { kind: 'provider', prefix: 'provider.', labelCount: 1 },
  { kind: 'check', prefix: 'check.', labelCount: 1 },
];
const NAMED_BLOCK_BY_TYPE = new Map<string, NamedBlock>(NAMED_BLOCKS.map((named) => [named.kind, named]));
const NO_REFERENCES: Declaration['references'] = [];
const OTHER_BLOCKS = new Set(['terraform', 'language', 'import', 'moved', 'removed']);

function declareLocal(block: Block, value: Attribute): OpenDeclaration {
  const { name } = value;
  return {
    index: 0,
    kind: 'local',
    address: `local.${name}`,
    type: '',
    name,
    span: value,
    block,
    value,
    references: NO_REFERENCES,
    check: undefined,
    overridden: false,
  };
}

function declarationsIn(block: Block, diagnostics: Diagnostic[], check?: string): OpenDeclaration[] {
  if (block.type === 'locals') return [...block.attributes.values()].map((value) => declareLocal(block, value));
  const named = NAMED_BLOCK_BY_TYPE.get(block.type);
  if (!named) {
    const message = `Terraform has no top-level \`${block.type}\` block, so this one is ignored. Check its spelling and the braces above it.`;
    if (!OTHER_BLOCKS.has(block.type)) diagnostics.push(gap('warning', message, headerSpan(block)));
    return [];
  }
  const { kind, prefix, labelCount } = named;
  const { labels } = block;
  if (labels.length !== labelCount) {
    const message = `A \`${block.type}\` block takes ${labelCount === 2 ? 'two labels, its type and its name' : 'one label, its name'}.`;
    diagnostics.push(gap('error', message, headerSpan(block)));
    return [];
  }
  const alias = kind === 'provider' ? textOf(block.attributes.get('alias')?.value) : undefined;
  const address = prefix + labels.join('.') + (alias ? `.${alias}` : '');
  const type = labelCount === 2 ? (labels[0] ?? '') : '';
  const name = labels.at(-1) ?? '';
  const value = kind === 'output' ? block.attributes.get('value') : undefined;
  const declaration = {
    index: 0,
    kind,
    address,
    type,
    name,
    span: block,
    block,
    value,
    references: NO_REFERENCES,
    check,
    overridden: false,
  };
  if (kind !== 'check') return [declaration];
  return [
    declaration,
    ...block.blocks
      .filter((inner) => inner.type === 'data')
      .flatMap((inner) => declarationsIn(inner, diagnostics, name)),
  ];
}

function applyOverride(original: OpenDeclaration, override: OpenDeclaration): OpenDeclaration {
  if (original.kind === 'local') return { ...override, overridden: true };
  const block = mergeOverride(original.block, override.block);
  return { ...original, block, value: override.value ?? original.value, overridden: true };
}

const headingOf = (declaration: OpenDeclaration): Span =>
  declaration.kind === 'local' ? declaration.span : headerSpan(declaration.block);

function addDeclaration(
  declared: Map<string, OpenDeclaration>,
  declaration: OpenDeclaration,
  diagnostics: Diagnostic[],
): void {
  const original = declared.get(declaration.address);
  if (!original) {
    declared.set(declaration.address, declaration);
    return;
  }
  const message = `\`${declaration.address}\` is already declared in ${original.span.file}. Rename or remove one.`;
  diagnostics.push(gap('error', message, headingOf(declaration)));
}

function addOverride(
  declared: Map<string, OpenDeclaration>,
  declaration: OpenDeclaration,
  diagnostics: Diagnostic[],
): void {
  const original = declared.get(declaration.address);
  if (!original && declaration.kind !== 'provider' && declaration.kind !== 'check') {
    const message = `There is no \`${declaration.address}\` for this to override.`;
    diagnostics.push(remark('warning', message, headingOf(declaration)));
  }
  declared.set(declaration.address, original ? applyOverride(original, declaration) : declaration);
}

function collectDeclarations(files: readonly SourceFile[], diagnostics: Diagnostic[]): Map<string, OpenDeclaration> {
  const declared = new Map<string, OpenDeclaration>();
  const overridesLast = files.toSorted((a, b) => Number(isOverridePath(a.path)) - Number(isOverridePath(b.path)));
  for (const { path, parsed } of overridesLast) {
    const isOverride = isOverridePath(path);
    for (const block of parsed.blocks) {
      if (isOverride) diagnostics.push(...refusalsOfOverride(block));
      for (const declaration of declarationsIn(withEscapedInputs(block), diagnostics))
        (isOverride ? addOverride : addDeclaration)(declared, declaration, diagnostics);
    }
  }
  return declared;
}

function readImport(block: Block, diagnostics: Diagnostic[]): Import[] {
  const to = asReference(block.attributes.get('to')?.value);
  if (!to) {
    diagnostics.push(
      gap('warning', 'An `import` block takes an address in `to`, so this one is ignored.', headerSpan(block)),
    );
    return [];
  }
  const names = to.steps.flatMap((step) => (step.kind === 'attribute' ? [step.name] : []));
  return [{ block, to: [to.root, ...names].join('.'), references: referencesInBlock('import', block, diagnostics) }];
}

function groupByType(declarations: readonly Declaration[]): TypeGroup[] {
  const groups = new Map<string | Declaration, { type: string; members: [Declaration, ...Declaration[]] }>();
  for (const declaration of declarations) {
    const { type, block } = declaration;
    if (!type) continue;
    const key = block.attributes.has('provider') ? declaration : type;
    const group = groups.get(key);
    if (group) group.members.push(declaration);
    else groups.set(key, { type, members: [declaration] });
  }
  return [...groups.values()];
}

export function declareModule(
  folder: string,
  files: readonly SourceFile[],
  notes: readonly Diagnostic[],
): Omit<Module, 'pathCount' | 'realFolder'> {
  const diagnostics = [...notes, ...files.flatMap(({ parsed }) => parsed.diagnostics)];
  for (const { path, parsed } of files) {
    const [stray] = parsed.attributes.values();
    if (!stray) continue;
    const message = `\`${stray.name}\` stands outside any block, so it is ignored. Put it in the block that it belongs to.`;
    diagnostics.push(gap('warning', message, spanOf(path, stray)));
  }
  const declarations = collectDeclarations(files, diagnostics);
  const inOrder = [...declarations.values()];
  inOrder.forEach((declaration, index) => {
    const { kind, block, value } = declaration;
    declaration.index = index;
    declaration.references =
      kind === 'local' && value ? referencesInLocal(value, diagnostics) : referencesInBlock(kind, block, diagnostics);
  });
  const blocks = files.flatMap(({ parsed }) => parsed.blocks);
  const imports = blocks.filter(({ type }) => type === 'import').flatMap((block) => readImport(block, diagnostics));
  const moves = blocks.filter(({ type }) => type === 'moved').flatMap((block) => readMove(block, diagnostics));
  const calls = inOrder.filter(({ kind }) => kind === 'module');
  const typeGroups = groupByType(inOrder);
  return {
    folder,
    files,
    declarations,
    calls,
    typeGroups,
    imports,
    moves,
    edges: findModuleEdges(declarations, imports),
    requirements: readRequirements(blocks),
    diagnostics,
    derived: new Map(),
  };
}
