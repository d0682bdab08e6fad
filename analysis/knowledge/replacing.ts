// What a new value for an argument does to an object that exists.
import type { Declared } from '../../parser/index.js';
import { replacementsOf, schemaOf, type Schemas } from './schemas/lookup.js';
import { flagAt } from './schemas/replacements.js';
import { fieldAt } from './schemas/schema.js';

/**
 * `replace` and `update` hold for any new value. `replace-if-unknown` is certain for a value that is not known at plan
 * time, and likely for one that is: a disk may grow in place. `likely-update` has no flag, though a provider may still
 * replace for certain values. `by-member` is a block that has arguments of several kinds.
 */
export type ChangeEffect = 'replace' | 'replace-if-unknown' | 'by-member' | 'likely-update' | 'update';

/** What asking the provider does not show. Undefined is an argument with no flag that often replaces all the same. */
export const EFFECTS = new Map<string, ChangeEffect | undefined>([
  ['terraform_data.input', 'update'],
  ['aws_ecs_service.triggers', 'update'],
  ['aws_instance.security_groups', 'replace'],
  ['aws_instance.user_data', undefined],
  ['aws_lambda_invocation.input', undefined],
  ['aws_secretsmanager_secret_version.secret_string', undefined],
  ['random_password.override_special', 'replace'],
  ['random_string.override_special', 'replace'],
  // These are also computed, so only a plan with a known new value shows that they have no flag.
  ['aws_autoscaling_group.target_group_arns', 'update'],
  ['aws_autoscaling_group.vpc_zone_identifier', 'update'],
  ['aws_db_instance.monitoring_role_arn', 'update'],
  ['aws_db_instance.option_group_name', 'update'],
  ['aws_db_instance.parameter_group_name', 'update'],
  ['aws_db_instance.vpc_security_group_ids', 'update'],
  ['aws_efs_mount_target.security_groups', 'update'],
  ['aws_elasticache_cluster.parameter_group_name', 'update'],
  ['aws_elasticache_cluster.security_group_ids', 'update'],
  ['aws_elasticache_replication_group.parameter_group_name', 'update'],
  ['aws_elasticache_replication_group.security_group_ids', 'update'],
  ['aws_instance.iam_instance_profile', 'update'],
  ['aws_instance.vpc_security_group_ids', 'update'],
  ['aws_network_interface.security_groups', 'update'],
  ['aws_rds_cluster.db_cluster_parameter_group_name', 'update'],
  ['aws_rds_cluster.vpc_security_group_ids', 'update'],
  ['aws_rds_cluster_instance.db_parameter_group_name', 'update'],
  ['aws_rds_cluster_instance.monitoring_role_arn', 'update'],
  ['aws_vpc_endpoint.route_table_ids', 'update'],
  ['aws_vpc_endpoint.security_group_ids', 'update'],
  ['aws_vpc_endpoint.subnet_ids', 'update'],
]);

/** Arguments that are there to force replacement, so that their flag cannot depend on the value. */
export const isTriggerArgument = (name: string): boolean =>
  /^(triggers|triggers_replace|keepers|rotate_when_changed)$/.test(name);

/** The older plugin SDK lists these with each type, and sends neither to the cloud. */
const NO_ARGUMENTS = ['id', 'timeouts'];

function listedEffect(schemas: Schemas, declared: Declared, path: readonly string[]): ChangeEffect | undefined {
  const { type } = declared.declaration;
  const place = `${type}.${path[0] ?? ''}`;
  if (EFFECTS.has(place)) return EFFECTS.get(place);
  switch (flagAt(replacementsOf(schemas, declared), type, path)) {
    case 'flagged':
      return isTriggerArgument(path[0] ?? '') ? 'replace' : 'replace-if-unknown';
    case 'inside':
      return 'by-member';
    case 'unflagged': {
      // Where a computed argument is unknown, a provider may take it for the stored value, and so give no flag.
      const field = fieldAt(schemaOf(schemas, declared), path);
      return field && !field.computed ? 'likely-update' : undefined;
    }
    case undefined:
      return undefined;
  }
}

/** Whether it replaces the object, surely or likely. */
export const isReplacing = (effect: ChangeEffect | undefined): boolean =>
  effect === 'replace' || effect === 'replace-if-unknown';

/** Whether each argument that the type takes replaces it. */
export function isNeverUpdated(schemas: Schemas, declared: Declared): boolean {
  const settable = [...(schemaOf(schemas, declared) ?? [])].filter(
    ([name, field]) => (field.required || field.optional) && !NO_ARGUMENTS.includes(name),
  );
  return settable.length > 0 && settable.every(([name]) => isReplacing(listedEffect(schemas, declared, [name])));
}

/** For the argument at a path of names, such as `['boot_disk', 'source']`. Undefined where only the provider knows. */
export function effectOfChange(
  schemas: Schemas,
  declared: Declared,
  path: readonly string[],
): ChangeEffect | undefined {
  const effect = listedEffect(schemas, declared, path);
  return effect === 'replace-if-unknown' && isNeverUpdated(schemas, declared) ? 'replace' : effect;
}
