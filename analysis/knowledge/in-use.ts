// Objects that a cloud will not delete while another uses them.

export interface HeldType {
  readonly types: RegExp;
  /** The places that hold one, as `TYPE.ARGUMENT`. Most of them take another in place. */
  readonly usedIn: RegExp;
  /** What the cloud answers to the deletion, with `…` for the object's name. */
  readonly refusal: string;
}

const held = (types: RegExp, refusal: string, ...places: readonly RegExp[]): HeldType => ({
  types,
  refusal,
  usedIn: new RegExp(places.map(({ source }) => source).join('|')),
});

const CACHE_BEHAVIOURS = /^aws_cloudfront_distribution\.(default|ordered)_cache_behavior$/;

/** Places that list where something may be put, so that each entry is held only while something is there. */
export const MAY_HOLD =
  /^aws_(db|docdb|elasticache|neptune|redshift)_subnet_group\.subnet_ids$|^aws_autoscaling_group\.vpc_zone_identifier$/;

/** For a place whose change replaces the user, the argument that takes the object's id in place. */
export const MOVABLE_PLACES: ReadonlyMap<string, string> = new Map([
  ['aws_instance.security_groups', 'vpc_security_group_ids'],
]);

const AWS: readonly HeldType[] = [
  held(
    /^aws_(lb|alb)_target_group$/,
    'ResourceInUse: Target group … is currently in use by a listener or a rule',
    /^aws_(lb|alb)_(listener\.default_action|listener_rule\.action)$/,
  ),
  held(
    /^aws_acm_certificate$/,
    'ResourceInUseException: Certificate … is in use',
    /^aws_(lb|alb)_listener\.certificate_arn$|^aws_elb\.listener$|^aws_cloudfront_distribution\.viewer_certificate$/,
    /^aws_api_gateway_domain_name\.(regional_)?certificate_arn$|^aws_apigatewayv2_domain_name\.domain_name_configuration$/,
    /^aws_ec2_client_vpn_endpoint\.server_certificate_arn$/,
  ),
  held(
    /^aws_iam_server_certificate$/,
    'DeleteConflict: Certificate: … is currently in use',
    /^aws_(lb|alb)_listener\.certificate_arn$|^aws_elb\.listener$|^aws_cloudfront_distribution\.viewer_certificate$/,
  ),
  held(
    /^aws_security_group$/,
    'DependencyViolation: resource … has a dependent object',
    /^aws_(instance|db_instance|db_proxy|rds_cluster|docdb_cluster|neptune_cluster|redshift_cluster)\.vpc_security_group_ids$/,
    /^aws_(instance|lb|alb|elb|network_interface|efs_mount_target)\.security_groups$/,
    /^aws_(vpc_endpoint|elasticache_cluster|elasticache_replication_group|memorydb_cluster)\.security_group_ids$/,
    /^aws_ecs_service\.network_configuration$|^aws_(lambda_function|eks_cluster)\.vpc_config$/,
    /^aws_(opensearch|elasticsearch)_domain\.vpc_options$|^aws_security_group\.(ingress|egress)$/,
    /^aws_vpc_security_group_(ingress|egress)_rule\.referenced_security_group_id$/,
  ),
  held(
    /^aws_subnet$/,
    'DependencyViolation: The subnet … has dependencies and cannot be deleted',
    /^aws_(lb|alb|elb)\.subnets$|^aws_(lb|alb)\.subnet_mapping$|^aws_vpc_endpoint\.subnet_ids$/,
    /^aws_ec2_transit_gateway_vpc_attachment\.subnet_ids$/,
    MAY_HOLD,
  ),
  held(
    /^aws_launch_configuration$/,
    'ResourceInUse: Cannot delete launch configuration … because it is attached to AutoScalingGroup',
    /^aws_autoscaling_group\.launch_configuration$/,
  ),
  held(
    /^aws_(db|rds_cluster|docdb_cluster|neptune|neptune_cluster)_parameter_group$/,
    'InvalidDBParameterGroupState: One or more database instances are still members of this parameter group',
    /^aws_db_instance\.parameter_group_name$|^aws_rds_cluster_instance\.db_parameter_group_name$/,
    /^aws_(rds|docdb)_cluster\.db_cluster_parameter_group_name$/,
    /^aws_neptune_cluster(\.neptune_cluster|_instance\.neptune)_parameter_group_name$/,
  ),
  held(/^aws_db_option_group$/, 'InvalidOptionGroupStateFault', /^aws_db_instance\.option_group_name$/),
  held(
    /^aws_elasticache_parameter_group$/,
    'InvalidCacheParameterGroupState',
    /^aws_elasticache_(cluster|replication_group)\.parameter_group_name$/,
  ),
  held(
    /^aws_wafv2_(ip_set|regex_pattern_set|rule_group)$/,
    'WAFAssociatedItemException',
    /^aws_wafv2_(web_acl|rule_group)\.rule$/,
  ),
  held(/^aws_cloudfront_function$/, 'FunctionInUse', CACHE_BEHAVIOURS),
  held(/^aws_cloudfront_cache_policy$/, 'CachePolicyInUse', CACHE_BEHAVIOURS),
  held(/^aws_cloudfront_origin_request_policy$/, 'OriginRequestPolicyInUse', CACHE_BEHAVIOURS),
  held(/^aws_cloudfront_response_headers_policy$/, 'ResponseHeadersPolicyInUse', CACHE_BEHAVIOURS),
  held(/^aws_cloudfront_origin_access_control$/, 'OriginAccessControlInUse', /^aws_cloudfront_distribution\.origin$/),
];

const AZURE: readonly HeldType[] = [
  held(
    /^azurerm_public_ip$/,
    'PublicIPAddressCannotBeDeleted',
    /^azurerm_(network_interface|firewall|virtual_network_gateway)\.ip_configuration$/,
    /^azurerm_(lb|application_gateway)\.frontend_ip_configuration$/,
  ),
  held(
    /^azurerm_network_security_group$/,
    'InUseNetworkSecurityGroupCannotBeDeleted',
    /^azurerm_virtual_network\.subnet$/,
  ),
  held(
    /^azurerm_network_security_group$/,
    'NetworkSecurityGroupInUseByVirtualMachineScaleSet',
    /^azurerm_(linux|windows)_virtual_machine_scale_set\.network_interface$/,
  ),
  held(/^azurerm_route_table$/, 'InUseRouteTableCannotBeDeleted', /^azurerm_virtual_network\.subnet$/),
  held(
    /^azurerm_subnet$/,
    'InUseSubnetCannotBeDeleted',
    /^azurerm_(network_interface|firewall|virtual_network_gateway)\.ip_configuration$/,
    /^azurerm_(lb|application_gateway)\.frontend_ip_configuration$|^azurerm_application_gateway\.gateway_ip_configuration$/,
    /^azurerm_(linux|windows)_virtual_machine_scale_set\.network_interface$/,
  ),
  held(/^azurerm_network_interface$/, 'NicInUse', /^azurerm_(linux_|windows_)?virtual_machine\.network_interface_ids$/),
];

const inGoogle = (types: RegExp, ...places: readonly RegExp[]): HeldType =>
  held(types, 'resourceInUseByAnotherResource', ...places);

const GOOGLE: readonly HeldType[] = [
  inGoogle(
    /^google_compute_(region_)?instance_template$/,
    /^google_compute_(region_)?instance_group_manager\.version$/,
  ),
  inGoogle(
    /^google_compute_(region_|managed_)?ssl_certificate$/,
    /^google_compute_(target_https|region_target_https|target_ssl)_proxy\.ssl_certificates$/,
  ),
  inGoogle(
    /^google_compute_(region_)?ssl_policy$/,
    /^google_compute_(target_https|region_target_https|target_ssl)_proxy\.ssl_policy$/,
  ),
  inGoogle(
    /^google_compute_(region_|http_|https_)?health_check$/,
    /^google_compute_(backend_service|region_backend_service|target_pool)\.health_checks$/,
    /^google_compute_(region_)?instance_group_manager\.auto_healing_policies$/,
  ),
  inGoogle(
    /^google_compute_(region_|global_)?network_endpoint_group$|^google_compute_instance_group$/,
    /^google_compute_(region_)?backend_service\.backend$/,
  ),
  inGoogle(
    /^google_compute_(backend_service|region_backend_service|backend_bucket)$/,
    /^google_compute_(region_)?url_map\.(default_service|path_matcher)$/,
  ),
  inGoogle(/^google_compute_(region_)?url_map$/, /^google_compute_(region_)?target_(http|https)_proxy\.url_map$/),
  inGoogle(/^google_compute_security_policy$/, /^google_compute_backend_service\.(edge_)?security_policy$/),
  inGoogle(/^google_compute_address$/, /^google_compute_router_nat\.nat_ips$/),
];

export const HELD_TYPES: readonly HeldType[] = [...AWS, ...AZURE, ...GOOGLE];
