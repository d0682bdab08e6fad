// Waits that a cloud needs, and that no reference gives. The rows are model-labelled.
import { AWS_LOG_GROUPS } from './aws-log-groups.js';
import { AWS_NETWORKS } from './aws-networks.js';
import { AWS_PARENTS } from './aws-parents.js';
import { AWS_ROLES } from './aws-roles.js';
import { AWS_TARGETS } from './aws-targets.js';
import { AZURE_ACCESS } from './azure-access.js';
import { AZURE_PARENTS } from './azure-parents.js';
import { GOOGLE_ACCESS } from './google-access.js';
import { GOOGLE_PARENTS } from './google-parents.js';
import { KUBERNETES } from './kubernetes.js';
import type { Prerequisite } from './prerequisite.js';
import { SERVICES } from './services.js';

export type { Condition, Link, Mention, Path, Prerequisite, Side, Sort, Test, Types } from './prerequisite.js';

export const PREREQUISITES: readonly Prerequisite[] = [
  ...SERVICES,
  ...AWS_ROLES,
  ...AWS_TARGETS,
  ...AWS_PARENTS,
  ...AWS_NETWORKS,
  ...AWS_LOG_GROUPS,
  ...AZURE_ACCESS,
  ...AZURE_PARENTS,
  ...GOOGLE_ACCESS,
  ...GOOGLE_PARENTS,
  ...KUBERNETES,
];

/** Resources that hold a policy's text for others to attach. */
export const HOLDS_POLICY = /^aws_iam_policy$/;
