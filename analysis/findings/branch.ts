// The rules that compare two revisions, and so run apart from those that look into one.
import { groupBy, headerSpan, type Configuration, type Span } from '../../parser/index.js';
import { declaredAs } from '../compare/index.js';
import { addMoved } from '../refactors/index.js';
import type { Change, MissingMove } from '../review/index.js';
import { toFinding, type Finding } from './finding.js';
import type { RuleDescription } from './rule.js';
import { isSilenced } from './silencing.js';

export const MISSING_MOVED: RuleDescription = {
  name: 'missing-moved',
  about: 'An object gets a new address with no `moved` block',
  remedy: 'Add a `moved` block, or Terraform destroys the object and creates another.',
  details: [
    'Only `--since` and the page report it. It covers a new name, a move into or out of a module, a renamed module call, and new keys. Fix: `add-moved`. It is `safe` where old and new have the same arguments and no third object has those, and `unverified` where the pair is a guess. See [what a branch does](review.md#a-missing-moved-block).',
  ],
  severity: 'warning',
  isFixExpected: true,
};

export const PREVENT_DESTROY: RuleDescription = {
  name: 'prevent-destroy',
  about: 'A branch destroys or replaces an object that has `prevent_destroy`',
  remedy: 'Take the change back, or remove `prevent_destroy` if the object is meant to go.',
  details: [
    'Only `--since` and the page report it. It is an error where the block is still there, since Terraform refuses that plan. It is a warning where the object only may be lost, and where the whole block is deleted: the setting goes with it, and Terraform destroys the object.',
  ],
  severity: 'error',
};

/** A finding, with the moves that its fix must bring about. */
export interface BranchFinding {
  readonly finding: Finding;
  readonly moves: readonly MissingMove[];
}

const SHARED = {
  id: MISSING_MOVED.name,
  message: 'These have new addresses and no `moved` blocks, so Terraform destroys each and creates another.',
};

function moveMessage(moves: readonly MissingMove[], first: MissingMove): string {
  const { oldNode, node } = first;
  const [from, to] = moves.length > 1 ? [oldNode, node] : [first.from, first.to];
  const verb = moves.every(({ isSure }) => isSure) ? 'is' : 'seems to be';
  if (from === to)
    return `The instances of \`${node}\` get other keys with no \`moved\` blocks, so Terraform destroys them and creates others.`;
  return `\`${from}\` ${verb} \`${to}\` now, with no \`moved\` block, so Terraform destroys it and creates another.`;
}

function isWanted({ files }: Configuration, rule: RuleDescription, span: Span, declaration: Span | undefined): boolean {
  return !isSilenced(files, rule.name, span, declaration);
}

/** One for each block. Those that are sure share one fix, since an object is replaced while what it reads is. */
export function missingMoved(
  old: Configuration,
  configuration: Configuration,
  all: readonly MissingMove[],
): BranchFinding[] {
  const byBlock = groupBy(all, ({ oldNode, node }) => `${oldNode} ${node}`);
  const blocks = [...byBlock.values()].flatMap((moves) => {
    const [first] = moves;
    const declaration = declaredAs(configuration, first.node)?.declaration;
    const span = declaration && headerSpan(declaration.block);
    if (!span || !isWanted(configuration, MISSING_MOVED, span, declaration.span)) return [];
    return [{ moves, first, span, isSure: moves.every(({ isSure }) => isSure) }];
  });
  const sure = blocks.filter(({ isSure }) => isSure).flatMap(({ moves }) => moves);
  return blocks.map(({ moves, first, span, isSure }) => {
    const together = isSure ? sure : moves;
    const finding = toFinding(MISSING_MOVED, {
      node: first.node,
      detail: first.oldNode,
      span,
      message: moveMessage(moves, first),
      group: isSure ? SHARED : undefined,
      attempts: [() => addMoved(old, configuration, together)],
    });
    return { finding, moves: together };
  });
}

/** `renamed` are the old addresses that another finding is about. A block that is gone has no place now, so `placeThen` words its old one. */
export function preventDestroy(
  configuration: Configuration,
  changes: readonly Change[],
  renamed: ReadonlySet<string>,
  placeThen: (span: Span) => string,
): Finding[] {
  const findings = new Map<string, Finding>();
  for (const { guard, action, address, node, isBlockGone, span: header, reason, cause } of changes) {
    if (cause.through?.action === 'may-change') continue;
    if (!guard || findings.has(node) || (isBlockGone && (renamed.has(address) || reason === 'removed-block'))) continue;
    if (!isBlockGone && !isWanted(configuration, PREVENT_DESTROY, guard, header)) continue;
    const isSure = action !== 'may-change';
    const fate = action === 'replace' ? 'is replaced' : isSure ? 'is destroyed' : 'may be destroyed or replaced';
    const message = isBlockGone
      ? `\`${address}\` had \`prevent_destroy\` at ${placeThen(guard)}, which is gone with its block and does not stop Terraform from destroying it. To keep the object, add a \`moved\` or a \`removed\` block.`
      : `\`${address}\` ${fate} and has \`prevent_destroy\`, so the plan ${isSure ? 'fails' : 'may fail'} with "Instance cannot be destroyed".`;
    const severity = isSure && !isBlockGone ? 'error' : 'warning';
    const finding = toFinding(PREVENT_DESTROY, { node, span: guard, message, severity });
    findings.set(node, isBlockGone ? { ...finding, span: undefined } : finding);
  }
  return [...findings.values()];
}
