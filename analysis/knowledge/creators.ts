// What may create the thing that a data source reads.
import { NO_CLOUD } from './arguments.js';
import { READ_ARGUMENTS, WRITTEN_ARGUMENT } from './local-files.js';

/** `related` is another type of the same service, and `possible` is where nothing is known either way. */
export type Creation = 'never' | 'possible' | 'related' | 'likely';

/** Data sources that compute their result, or read facts of the account or the cloud that no resource makes. */
const READS_NOTHING_MADE = [
  /^aws_(iam_policy_document|caller_identity|partition|regions?|availability_zones?|default_tags|ip_ranges|arn)$/,
  /^aws_(\w+_service_account|\w+_hosted_zone_id|service|service_principal|canonical_user_id|iam_session_context)$/,
  /^aws_(ec2_instance_type(s|_offerings?)?|rds_engine_version|eks_addon_version|eks_cluster_auth|cloudwatch_event_source)$/,
  /^(azurerm|azuread|google)_client_(config|openid_userinfo)$/,
  /^(azurerm_(subscription|location)|google_(iam_policy|netblock_ip_ranges))$/,
  /^(cloudinit_config|template_(file|cloudinit_config)|null_data_source|tls_public_key|helm_template)$/,
];

/** Data sources that ask any program or server. */
const READS_ANYTHING = /^(external|http|tls_certificate|dns_\w+)$/;

/** Lookups, with the types of other names that make such objects along the way. */
const MADE_ALONG_THE_WAY: readonly { readonly lookup: RegExp; readonly creator: RegExp }[] = [
  { lookup: /^(kubernetes|kubectl)_/, creator: /^(kubernetes|kubectl|helm)_|_cluster$|_addon$/ },
  { lookup: /^aws_(a?lbs?|elb|lb_\w+|route53_record\w*)$/, creator: /^(kubernetes|kubectl|helm)_|^aws_a?lb/ },
  { lookup: /^aws_network_interfaces?$/, creator: /^aws_/ },
  { lookup: /^aws_(instances?|autoscaling_groups?)$/, creator: /^aws_(autoscaling|eks|emr|elastic_beanstalk|spot)_/ },
  { lookup: /^aws_(security_groups?|route_tables?|network_acls)$/, creator: /^aws_(vpc|eks_cluster|default_\w+)$/ },
  { lookup: /^aws_(secretsmanager|cloudwatch_log)_/, creator: /^aws_(db|rds|redshift|lambda|eks)_/ },
  { lookup: /^aws_/, creator: /^aws_cloudformation_|^aws_organizations_account$/ },
  { lookup: /^google_/, creator: /^google_project(_service\w*)?$|_iam_(member|binding|policy)$/ },
  { lookup: /^azurerm_/, creator: /^azurerm_(role_assignment|kubernetes_cluster|\w+_template_deployment)$/ },
];

const MAKES_NO_OBJECT = /^(tls|archive)_/;

/** The provider and the service: `aws_iam` for `aws_iam_roles`, and `aws_subnet` for `aws_subnets`. */
const familyOf = (type: string): string => type.split('_', 2).join('_').replace(/s$/, '');

/** Without `creator`, for something that may do anything: a provisioner, or a module that cannot be seen. */
export function creationBy(lookup: string, creator: string | undefined): Creation {
  if (READS_NOTHING_MADE.some((types) => types.test(lookup))) return 'never';
  const readsFiles = READ_ARGUMENTS.has(lookup);
  if (creator === undefined) return 'likely';
  if (WRITTEN_ARGUMENT.has(creator)) return readsFiles || READS_ANYTHING.test(lookup) ? 'likely' : 'never';
  if (readsFiles || NO_CLOUD.test(creator) || MAKES_NO_OBJECT.test(creator)) return 'never';
  const isAlongTheWay = MADE_ALONG_THE_WAY.some((row) => row.lookup.test(lookup) && row.creator.test(creator));
  if (READS_ANYTHING.test(lookup) || isAlongTheWay || lookup.startsWith(creator)) return 'likely';
  return familyOf(lookup) === familyOf(creator) ? 'related' : 'possible';
}
