// What surely differs once an object is replaced. Other values, such as an id that is made from a name, may come back.

const GENERATED: readonly { readonly types: RegExp; readonly attributes: RegExp }[] = [
  {
    types:
      /^aws_(vpc|subnet|security_group|route_table|internet_gateway|nat_gateway|vpc_endpoint|ec2_transit_gateway|instance|launch_template|ebs_volume|efs_file_system|acm_certificate|cloudfront_distribution|cognito_user_pool|api_gateway_rest_api|apigatewayv2_api|secretsmanager_secret|wafv2_web_acl)$/,
    attributes: /^(id|arn)$/,
  },
  { types: /^aws_(lb|alb)(_target_group|_listener)?$/, attributes: /^(id|arn|arn_suffix|dns_name)$/ },
  { types: /^aws_kms_key$/, attributes: /^(id|arn|key_id)$/ },
  { types: /^aws_route53_zone$/, attributes: /^(id|arn|zone_id)$/ },
  { types: /^azurerm_user_assigned_identity$/, attributes: /^(principal_id|client_id)$/ },
  { types: /^google_service_account$/, attributes: /^unique_id$/ },
  { types: /^random_(id|uuid|password|string|pet)$/, attributes: /^(id|result|hex|dec|b64_url|b64_std)$/ },
  { types: /^(terraform_data|null_resource)$/, attributes: /^id$/ },
];

export const isGeneratedAnew = (type: string, attribute: string): boolean =>
  GENERATED.some(({ types, attributes }) => types.test(type) && attributes.test(attribute));
