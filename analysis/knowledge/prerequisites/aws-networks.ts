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
    waiter: types('aws_eip'),
    needs: types('aws_internet_gateway', 'aws_internet_gateway_attachment'),
    where: [sameVpc('instance|network_interface > subnet_id > vpc_id')],
    because: 'attaches a public address, which needs an internet gateway on the VPC',
    failsWith: 'Gateway.NotAttached',
  },
  {
    waiter: types('aws_route'),
    needs: types('aws_ec2_transit_gateway_vpc_attachment'),
    where: [same(TRANSIT_GATEWAY, 'transit_gateway_id'), sameVpc('route_table_id > vpc_id')],
    because: 'needs the transit gateway to be attached to its VPC',
    failsWith: 'InvalidTransitGatewayID.NotFound',
    referTo: 'transit_gateway_id',
    isRetried: true,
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
    failsWith: 'IncorrectState: … is in invalid state',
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
    failsWith: 'Certificate is not in an ISSUED state',
    referTo: 'certificate_arn',
  },
];
