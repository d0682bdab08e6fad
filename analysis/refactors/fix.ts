import type { Edge } from '../../parser/index.js';
import type { TextEdit } from '../editing/index.js';
import type { FixKind, Migration, Proposal } from './proposal.js';
import type { Safety } from './safety.js';

export interface Fix {
  /** Made from what the fix acts on, so that it is the same in every run. */
  readonly id: string;
  readonly kind: FixKind;
  readonly safety: Safety;
  readonly title: string;
  /** For an edit inside a module: its call, and the title without the words that name it. */
  readonly inModule?: { readonly path: string; readonly title: string } | undefined;
  readonly summary: string;
  readonly costs: readonly string[];
  readonly migration: Migration | undefined;
  /** Whether the edited source is free of the fault. Undefined until it has been diagnosed. */
  readonly resolves: boolean | undefined;
  readonly edits: readonly TextEdit[];
  /** The modules that it empties, and that nothing calls any more. */
  readonly abandonedFolders?: readonly string[] | undefined;
  /** For `manual`: the edges whose removal would do. */
  readonly cut: readonly Edge[];
  /** For `manual`: why the nearest refactors do not fit. */
  readonly obstacles?: readonly string[];
  /** For a way out of a plan's cycle: the commands, in order. */
  readonly runs?: readonly TerraformRun[];
}

export interface TerraformRun {
  readonly program: 'terraform' | 'tofu';
  readonly args: readonly string[];
  /** The workspace that it has to run in, unless that is the default one. */
  readonly workspace?: string;
}

export const fixId = (kind: FixKind, subject: string): string =>
  `${kind}:${subject.replace(/[^\p{L}\p{N}_.-]+/gu, '-').replace(/-$/, '')}`;

export function toFix(proposal: Proposal, edits: readonly TextEdit[], resolves: boolean | undefined): Fix {
  const { kind, subject, within: scope, safety, summary, costs, migration, abandonedFolders } = proposal;
  const id = fixId(kind, (scope?.prefix ?? '') + subject);
  const inModule = scope?.path ? { path: scope.path, title: proposal.title } : undefined;
  const title = inModule ? `${inModule.title} in \`${inModule.path}\`` : proposal.title;
  return { id, kind, safety, title, inModule, summary, costs, migration, resolves, edits, abandonedFolders, cut: [] };
}

/** A fix that edits nothing, and says what to do by hand. */
export function adviceFix(
  subject: string,
  { title, summary }: Pick<Fix, 'title' | 'summary'>,
  cut: readonly Edge[] = [],
): Fix {
  const id = fixId('manual', subject);
  return {
    id,
    kind: 'manual',
    safety: 'manual',
    title,
    summary,
    costs: [],
    migration: undefined,
    resolves: false,
    edits: [],
    cut,
  };
}
