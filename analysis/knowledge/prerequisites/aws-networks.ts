// The network is ready, and the certificate is valid.
import { CERTIFICATE, PEERING, TRANSIT_GATEWAY, VPC } from './aws-sorts.js';
import { same, types, waiter, type Condition, type Path, type Prerequisite } from './prerequisite.js';

const sameVpc = (at: Path): Condition => same(VPC, at, 'vpc_id');
const sameCertificate = (at: Path): Condition => same(CERTIFICATE, at, 'certificate_arn');

export const AWS_NETWORKS: readonly Prerequisite[] = [
  {
    waiter: types('aws_nat_gateway'),
    needs: types('aws_internet_gateway', 'aws_internet_gateway_attachment'),
    where: [sameVpc('subnet_id > vpc_id'), waiter.isNot('connectivity_type', /private/)],
    because: 'needs an internet gateway on its VPC',
    failsWith: 'Gateway.NotAttached',
  },
  {
    waiter: types('aws_eip', 'aws_eip_association'),
    needs: types('aws_internet_gateway', 'aws_internet_gateway_attachment'),
    where: [sameVpc('instance|instance_id|network_interface|network_interface_id > subnet_id > vpc_id')],
    because: 'attaches a public address, which needs an internet gateway on the VPC',
    failsWith: 'Gateway.NotAttached',
  },
  {
    waiter: types('aws_a?lb', 'aws_elb'),
    needs: types('aws_internet_gateway', 'aws_internet_gateway_attachment'),
    where: [
      sameVpc('subnets|subnet_mapping.subnet_id > vpc_id'),
      waiter.isNot('internal', /true|«/),
      waiter.isNot('load_balancer_type', /gateway/),
    ],
    because: 'faces the internet, which needs an internet gateway on its VPC',
    failsWith: 'has no internet gateway',
  },
  {
    waiter: types('aws_db_instance'),
    needs: types('aws_internet_gateway', 'aws_internet_gateway_attachment'),
    where: [sameVpc('db_subnet_group_name > subnet_ids > vpc_id'), waiter.is('publicly_accessible', /true/)],
    because: 'is public, which needs an internet gateway on its VPC',
    failsWith: 'customer VPC has no internet gateway attached',
  },
  {
    waiter: types('aws_route'),
    needs: types('aws_ec2_transit_gateway_vpc_attachment'),
    where: [same(TRANSIT_GATEWAY, 'transit_gateway_id'), sameVpc('route_table_id > vpc_id')],
    because: 'needs the transit gateway to be attached to its VPC',
    failsWith: 'InvalidTransitGatewayID.NotFound',
    referTo: 'transit_gateway_id',
  },
  {
    waiter: types('aws_vpc_peering_connection_options'),
    needs: types('aws_vpc_peering_connection_accepter'),
    where: [same(PEERING, 'vpc_peering_connection_id')],
    because: 'needs the peering to be accepted',
    failsWith: 'Peering options can be added only to active peerings',
    referTo: 'vpc_peering_connection_id',
  },
  {
    waiter: types('aws_ec2_transit_gateway_route', 'aws_ec2_transit_gateway_route_table_association'),
    needs: types('aws_ec2_transit_gateway_peering_attachment_accepter'),
    where: [same(PEERING, 'transit_gateway_attachment_id')],
    because: 'needs the attachment to be accepted',
    failsWith: 'IncorrectState',
    referTo: 'transit_gateway_attachment_id',
  },
  {
    waiter: types('aws_a?lb_listener', 'aws_a?lb_listener_certificate', 'aws_elb'),
    needs: types('aws_acm_certificate_validation'),
    where: [sameCertificate('certificate_arn|listener.ssl_certificate_id')],
    because: 'needs the certificate to be issued',
    failsWith: 'UnsupportedCertificate',
    referTo: 'certificate_arn',
  },
  {
    waiter: types('aws_cloudfront_distribution'),
    needs: types('aws_acm_certificate_validation'),
    where: [sameCertificate('viewer_certificate.acm_certificate_arn')],
    because: 'needs the certificate to be issued',
    failsWith: 'InvalidViewerCertificate',
    referTo: 'certificate_arn',
  },
  {
    waiter: types('aws_api_gateway_domain_name', 'aws_apigatewayv2_domain_name'),
    needs: types('aws_acm_certificate_validation'),
    where: [sameCertificate('*.certificate_arn|regional_certificate_arn')],
    because: 'needs the certificate to be issued',
    failsWith: 'BadRequestException',
    referTo: 'certificate_arn',
  },
  {
    waiter: types(
      'aws_cognito_user_pool_domain',
      'aws_appsync_domain_name',
      'aws_ec2_client_vpn_endpoint',
      'aws_opensearch_domain',
    ),
    needs: types('aws_acm_certificate_validation'),
    where: [sameCertificate('certificate_arn|server_certificate_arn|*.custom_endpoint_certificate_arn')],
    because: 'is refused until the certificate is issued',
    referTo: 'certificate_arn',
  },
];
