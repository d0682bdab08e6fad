import type { Attribute, NameReference } from '../hcl/index.js';
import type { Span } from '../source/index.js';

/** A place in the source that causes an edge. */
export interface Site extends Span {
  /** The argument that holds it, after its enclosing blocks: `ingress.security_groups`. */
  readonly attribute: string;
}

/** What a reference is for, which decides whether it defers a read and whether it may name its own resource. */
export type ReferenceRole =
  | 'argument'
  | 'repetition'
  | 'depends_on'
  | 'provisioner'
  | 'condition'
  | 'trigger'
  | 'validation'
  | 'import'
  /** The key that picks one of an OpenTofu provider's instances. */
  | 'provider'
  /** An action that runs before its resource changes. */
  | 'action';

export interface Reference extends Site {
  /** The address in the referring module: `aws_vpc.main`, `var.x`, `module.a`. */
  readonly target: string;
  /** For a module call, the one output that is named. Without it the reference waits for the whole module. */
  readonly output: string | undefined;
  readonly role: ReferenceRole;
  readonly syntax: NameReference;
  /** How many of the syntax's steps spell `target`. */
  readonly addressSteps: number;
  readonly holder: Attribute;
}
