import {
  headerSpan,
  type Configuration,
  type Declared,
  type GraphNode,
  type Severity,
  type Span,
} from '../../parser/index.js';
import type { Attempt } from '../refactors/index.js';
import type { Hop } from '../evaluate/index.js';
import type { Run } from '../predict/index.js';
import type { CommandReader } from './shell-effects.js';

export interface RuleContext {
  readonly configuration: Configuration;
  readonly firstApply: Run;
  readonly steady: Run;
  /** The scenario that the user chose. */
  readonly chosen: Run;
  readonly onCycles: ReadonlySet<GraphNode>;
  readonly readCommand: CommandReader | undefined;
  /** Pasted or a single file, so that what is absent may only be elsewhere. */
  readonly isFragment: boolean;
  /** Terragrunt writes files beside these, and their text cannot be told. */
  readonly hasUnseenFiles: boolean;
  /** The folders with a file of configuration that could not be read. */
  readonly unreadFolders: ReadonlySet<string>;
  /** Set where only the findings on the blocks of these addresses are read, in whichever module. A rule may skip the rest. */
  readonly focus?: ReadonlySet<string>;
}

/** Findings of one rule that are told as one. */
export interface FindingGroup {
  /** The same for all of them, and for no other finding of their root. */
  readonly id: string;
  /** Stands for all their messages. It does not name their nodes. */
  readonly message: string;
}

/** What a rule reports. Text has code between backticks. */
export interface Observation {
  /** Only where it differs from the rule's usual one. */
  readonly severity?: Severity;
  readonly node: string;
  /** Tells apart the findings of one rule on one node. It must not depend on lines. */
  readonly detail?: string;
  readonly span: Span;
  readonly message: string;
  /** Set where the message says that the apply fails, and not that it may. */
  readonly isCertain?: boolean;
  readonly chain?: readonly Hop[];
  /** The nodes that `node` must wait for, and does not. */
  readonly needs?: readonly string[];
  /** Set where other nodes lack the same wait. Each of them has the one fix for all. */
  readonly group?: FindingGroup;
  readonly attempts?: readonly Attempt[];
}

export interface RuleDescription {
  readonly name: string;
  /** One line, without a full stop. */
  readonly about: string;
  /** What to do about it, in a sentence or two. */
  readonly remedy: string;
  /** The paragraphs of its entry in `docs/findings.md`, which go on from `about`. */
  readonly details: readonly string[];
  /** The usual severity. */
  readonly severity: Severity;
  /** Set where a finding without a fix has to say why. */
  readonly isFixExpected?: boolean;
}

export interface Rule extends RuleDescription {
  readonly check: (context: RuleContext) => Iterable<Observation>;
}

export const isInFocus = ({ focus }: RuleContext, { declaration }: Declared): boolean =>
  !focus || focus.has(declaration.address);

export function headerOf({ declaration: { span, block, kind } }: Declared): Span {
  return kind === 'local' ? span : headerSpan(block);
}
