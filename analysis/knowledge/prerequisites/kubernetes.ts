// What runs in a cluster needs nodes, its namespace, its kind's definition, and the webhooks that will judge it.
import { needed, same, sort, types, undeclared, waiter, type Prerequisite } from './prerequisite.js';

const CLUSTER = sort('aws_eks_cluster|google_container_cluster', 'name');
const SAME_CLUSTER = same(CLUSTER, 'provider > host|kubernetes.host', 'cluster_name|cluster');
const NODES = types('aws_eks_node_group', 'aws_eks_fargate_profile', 'google_container_node_pool');
const NAMESPACE = sort('kubernetes_namespace(_v1)?', 'metadata.name');
const IN_NAMESPACE = 'metadata.namespace|namespace|manifest.metadata.namespace';

/** Each API group that a chart defines, and that chart. */
const DEFINED_BY: Readonly<Record<string, string>> = {
  'argoproj.io': 'argo-cd',
  'cert-manager.io': 'cert-manager',
  'elbv2.k8s.aws': 'aws-load-balancer-controller',
  'external-secrets.io': 'external-secrets',
  'karpenter.k8s.aws': 'karpenter',
  'karpenter.sh': 'karpenter',
  'keda.sh': 'keda',
  'kyverno.io': 'kyverno',
  'metallb.io': 'metallb',
  'monitoring.coreos.com': 'kube-prometheus-stack',
  'postgresql.cnpg.io': 'cloudnative-pg',
  'templates.gatekeeper.sh': 'gatekeeper',
  'traefik.io': 'traefik',
};

function definitions([group, chart]: readonly [string, string]): Prerequisite[] {
  const isChart = needed.is('chart', new RegExp(`(^|/)${chart}$`));
  const needs = types('helm_release');
  return [
    {
      waiter: types('kubernetes_manifest'),
      needs,
      where: [waiter.is('manifest.apiVersion', new RegExp(`^${group}/`)), isChart],
      because: 'looks up a kind that this chart defines',
      failsWith: 'API did not recognize GroupVersionKind from manifest (CRD may not be installed)',
      leaves:
        'The provider looks the kind up during plan, so a new cluster still needs the chart applied first, with `-target`.',
    },
    {
      waiter: types('kubectl_manifest'),
      needs,
      where: [waiter.says('yaml_body', new RegExp(`apiVersion"?\\s*[:=]\\s*"?${group}/`)), isChart],
      because: 'is of a kind that this chart defines',
    },
  ];
}

export const KUBERNETES: readonly Prerequisite[] = [
  ...Object.entries(DEFINED_BY).flatMap(definitions),
  {
    // A release does not finish without what its pods use, so that must not be made to wait for it.
    waiter: /^kubernetes_(?!secret|config_map|persistent_volume|service_account|role)|^helm_release$/,
    needs: types('helm_release'),
    where: [
      undeclared(same(NAMESPACE, IN_NAMESPACE, 'namespace')),
      needed.is('create_namespace', /true/),
      waiter.isNot('create_namespace', /true|«/),
      waiter.isNot(IN_NAMESPACE, /^(default$|kube-)/),
    ],
    because: 'lives in the namespace that this release creates',
    failsWith: 'namespaces "…" not found',
  },
  {
    waiter: types('kubernetes_(service|ingress)(_v1)?'),
    needs: types('helm_release'),
    where: [needed.is('chart', /(^|\/)aws-load-balancer-controller$/)],
    because: 'must pass the controller’s webhook, which is registered before it can answer',
    failsWith: 'no endpoints available for service "aws-load-balancer-webhook-service"',
  },
  {
    waiter: types('kubernetes_ingress(_v1)?'),
    needs: types('helm_release'),
    where: [needed.is('chart', /(^|\/)ingress-nginx$/)],
    because: 'must pass the controller’s webhook, which is registered before it can answer',
    failsWith: 'failed calling webhook "validate.nginx.ingress.kubernetes.io"',
  },
  {
    waiter: types('helm_release'),
    needs: NODES,
    where: [SAME_CLUSTER, waiter.isNot('wait', /false/)],
    because: 'waits for its pods, which have no node until then, and may time out first',
    failsWith: 'context deadline exceeded',
  },
  {
    waiter: types('kubernetes_deployment(_v1)?'),
    needs: NODES,
    where: [SAME_CLUSTER, waiter.isNot('wait_for_rollout', /false/)],
    because: 'waits for its pods, which have no node until then, and may time out first',
    failsWith: 'Waiting for rollout to finish',
  },
];
