// Names, address ranges and the like that only one object can hold at a time.

export interface UniqueName {
  readonly types: RegExp;
  /** After its enclosing blocks: `ip_configuration.private_ip_address`. */
  readonly argument: string;
  /** Set for what is not a name. No fix can make up another such value. */
  readonly isAddress?: boolean;
  /** What the cloud, or its provider, answers to a second object of that name. */
  readonly refusal: string;
  /** The argument from which the provider makes up a name, and the most characters that it takes. */
  readonly prefix?: { readonly argument: string; readonly longest: number };
  /** For a type without `prefix`, whose name may end in a hyphen, letters and digits: the most characters in it. */
  readonly longest?: number;
  /** The arguments that say among which objects the name counts. */
  readonly within: RegExp;
}

const REGION = /^region$/;

const inAws = (types: RegExp, refusal: string, rest: Partial<UniqueName>): UniqueName => ({
  types,
  argument: 'name',
  refusal,
  within: REGION,
  ...rest,
});

const prefixOf = (longest: number): Pick<UniqueName, 'prefix'> => ({ prefix: { argument: 'name_prefix', longest } });

const AZURE = { argument: 'name', refusal: 'resource with the ID … already exists', within: /_(name|id)$/ };
const GOOGLE = { argument: 'name', refusal: 'alreadyExists', within: /^(project|region|zone)$/ };

/** The first row that fits a type counts. One with neither `prefix` nor `longest` is not renamed by a fix. */
export const UNIQUE_NAMES: readonly UniqueName[] = [
  inAws(/^aws_(lb|alb)_target_group$/, 'ELBv2 Target Group (…) already exists', prefixOf(6)),
  inAws(/^aws_security_group$/, 'InvalidGroup.Duplicate', { ...prefixOf(229), within: /^(region|vpc_id)$/ }),
  inAws(/^aws_launch_configuration$/, 'AlreadyExists', prefixOf(229)),
  inAws(/^aws_launch_template$/, 'InvalidLaunchTemplateName.AlreadyExistsException', prefixOf(99)),
  inAws(/^aws_iam_server_certificate$/, 'EntityAlreadyExists', prefixOf(102)),
  inAws(
    /^aws_(db|rds_cluster|docdb_cluster|neptune|neptune_cluster)_parameter_group$/,
    'DBParameterGroupAlreadyExists',
    prefixOf(226),
  ),
  inAws(/^aws_db_option_group$/, 'OptionGroupAlreadyExistsFault', prefixOf(229)),
  inAws(/^aws_elasticache_parameter_group$/, 'CacheParameterGroupAlreadyExists', { longest: 255 }),
  inAws(/^aws_wafv2_(ip_set|regex_pattern_set|rule_group)$/, 'WAFDuplicateItemException', {
    ...prefixOf(102),
    within: /^(region|scope)$/,
  }),
  inAws(/^aws_cloudfront_function$/, 'FunctionAlreadyExists', { longest: 64 }),
  inAws(/^aws_cloudfront_cache_policy$/, 'CachePolicyAlreadyExists', { longest: 128 }),
  inAws(/^aws_cloudfront_origin_request_policy$/, 'OriginRequestPolicyAlreadyExists', { longest: 128 }),
  inAws(/^aws_cloudfront_response_headers_policy$/, 'ResponseHeadersPolicyAlreadyExists', { longest: 128 }),
  inAws(/^aws_cloudfront_origin_access_control$/, 'OriginAccessControlAlreadyExists', { longest: 64 }),
  inAws(/^aws_autoscaling_group$/, 'AlreadyExists', {}),
  inAws(/^aws_(lb|alb)$/, 'ELBv2 Load Balancer (…) already exists', {}),
  inAws(/^aws_elb$/, 'DuplicateLoadBalancerName', {}),
  inAws(/^aws_iam_(role|policy|instance_profile|user|group)$/, 'EntityAlreadyExists', {}),
  inAws(/^aws_db_subnet_group$/, 'DBSubnetGroupAlreadyExists', {}),
  inAws(/^aws_cloudwatch_log_group$/, 'ResourceAlreadyExistsException', {}),
  inAws(/^aws_db_instance$/, 'DBInstanceAlreadyExists', { argument: 'identifier' }),
  inAws(/^aws_key_pair$/, 'InvalidKeyPair.Duplicate', { argument: 'key_name' }),
  inAws(/^aws_lambda_function$/, 'ResourceConflictException', { argument: 'function_name' }),

  { ...AZURE, types: /^azurerm_(public_ip|network_security_group|route_table|network_interface)$/, longest: 80 },
  {
    ...AZURE,
    types:
      /^azurerm_(resource_group|virtual_network|subnet|lb|application_gateway|storage_account|key_vault|service_plan|kubernetes_cluster|linux_virtual_machine|windows_virtual_machine)$/,
  },

  // A longer prefix gets a short suffix, which two objects of one day may share.
  { ...GOOGLE, types: /^google_compute_(region_)?(instance_template|ssl_certificate)$/, ...prefixOf(37) },
  {
    ...GOOGLE,
    types:
      /^google_compute_(managed_ssl_certificate|instance_group|backend_bucket|security_policy|address)$|^google_compute_(region_)?(ssl_policy|backend_service|url_map)$|^google_compute_(region_|http_|https_)?health_check$|^google_compute_(region_|global_)?network_endpoint_group$/,
    longest: 63,
  },
  {
    ...GOOGLE,
    types:
      /^google_compute_(network|subnetwork|instance|disk|global_address)$|^google_compute_(region_)?instance_group_manager$/,
  },
];

const address = (types: RegExp, argument: string, refusal: string, within: RegExp): UniqueName => ({
  types,
  argument,
  refusal,
  within,
  isAddress: true,
});

const ROUTE_DESTINATIONS = ['destination_cidr_block', 'destination_ipv6_cidr_block', 'destination_prefix_list_id'];

/** Every row that fits a type counts. */
export const UNIQUE_ADDRESSES: readonly UniqueName[] = [
  address(/^aws_subnet$/, 'cidr_block', 'InvalidSubnet.Conflict', /^(region|vpc_id)$/),
  address(/^aws_subnet$/, 'ipv6_cidr_block', 'InvalidSubnet.Conflict', /^(region|vpc_id)$/),
  ...ROUTE_DESTINATIONS.map((each) => address(/^aws_route$/, each, 'RouteAlreadyExists', /^(region|route_table_id)$/)),
  address(
    /^aws_ec2_transit_gateway_route$/,
    'destination_cidr_block',
    'RouteAlreadyExists',
    /^(region|transit_gateway_route_table_id)$/,
  ),
  address(/^aws_(instance|nat_gateway)$/, 'private_ip', 'InvalidIPAddress.InUse', /^(region|subnet_id)$/),
  address(/^aws_network_interface$/, 'private_ips', 'InvalidIPAddress.InUse', /^(region|subnet_id)$/),
  address(/^aws_(lb|alb)_listener$/, 'port', 'DuplicateListener', /^(region|load_balancer_arn)$/),
  address(/^aws_(lb|alb)_listener_rule$/, 'priority', 'PriorityInUse', /^(region|listener_arn)$/),

  address(/^azurerm_subnet$/, 'address_prefixes', 'NetcfgSubnetRangesOverlap', AZURE.within),
  address(/^azurerm_public_ip$/, 'domain_name_label', 'DnsRecordInUse', /^location$/),
  address(
    /^azurerm_network_interface$/,
    'ip_configuration.private_ip_address',
    'PrivateIPAddressInUse',
    /^ip_configuration$/,
  ),

  address(
    /^google_compute_subnetwork$/,
    'ip_cidr_range',
    'Invalid IPCidrRange: … conflicts with existing subnetwork',
    /^(project|network)$/,
  ),
  address(
    /^google_compute_address$/,
    'address',
    'IP … is already being used by another resource',
    /^(project|region|network|subnetwork)$/,
  ),
];

export const uniqueNameOf = (type: string): UniqueName | undefined =>
  UNIQUE_NAMES.find(({ types }) => types.test(type));

/** All that an object of the type may hold alone. Its name comes last, since that is the easiest to change. */
export function uniqueArgumentsOf(type: string): UniqueName[] {
  const name = uniqueNameOf(type);
  return [...UNIQUE_ADDRESSES.filter(({ types }) => types.test(type)), ...(name ? [name] : [])];
}
