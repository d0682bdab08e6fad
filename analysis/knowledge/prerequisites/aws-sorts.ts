import { NAME, same, sort, type Link, type Sort } from './prerequisite.js';

export const API: Sort = sort('aws_api_gateway_rest_api|aws_apigatewayv2_api', 'name');
export const API_RESOURCE: Sort = sort('aws_api_gateway_resource|aws_api_gateway_rest_api');
export const BUCKET: Sort = sort('aws_s3_bucket', 'bucket');
export const CERTIFICATE: Sort = sort('aws_acm_certificate');
export const DB_CLUSTER: Sort = sort('aws_rds_cluster', 'cluster_identifier');
export const ECS_CLUSTER: Sort = sort('aws_ecs_cluster', 'name');
export const EKS_CLUSTER: Sort = sort('aws_eks_cluster', 'name');
export const FILE_SYSTEM: Sort = sort('aws_efs_file_system');
export const FUNCTION: Sort = sort('aws_lambda_function|aws_lambda_alias', 'function_name');
export const KEY: Sort = sort('aws_kms_key');
export const PEERING: Sort = sort('aws_vpc_peering_connection|aws_ec2_transit_gateway_peering_attachment');
export const QUEUE: Sort = sort('aws_sqs_queue', 'name');
export const ROLE: Sort = sort('aws_iam_role', 'name');
export const TARGET_GROUP: Sort = sort('aws_a?lb_target_group', 'name');
export const TOPIC: Sort = sort('aws_sns_topic', 'name');
export const TRANSIT_GATEWAY: Sort = sort('aws_ec2_transit_gateway');
export const USER_POOL: Sort = sort('aws_cognito_user_pool');
export const VPC: Sort = sort('aws_vpc');
export const ZONE: Sort = sort('aws_route53_zone');
export const LOG_GROUP: Sort = sort('aws_cloudwatch_log_group', 'name');

export const SAME_REGION: Link = same({ ...NAME, providerSetting: 'region' }, 'region');
