// Orders that a cloud needs, and that no reference shows.

/** Types that give something a right, which it may need as soon as it is created. */
export const GRANTS_PERMISSION =
  /_(policy|policy_attachment|permission|role_assignment|role_binding(_v1)?|grant|iam_(member|binding))$/;

/** Pairs of types whose `depends_on` is meant: without it the configuration validates, and then the apply fails. */
export const NEEDED_WAITS: readonly { readonly waiter: string; readonly target: string }[] = [
  // A function that runs first makes the log group itself, and the name is then taken.
  { waiter: 'aws_lambda_function', target: 'aws_cloudwatch_log_group' },
  { waiter: 'aws_eks_cluster', target: 'aws_cloudwatch_log_group' },
  // A service is refused while its target group has no load balancer.
  { waiter: 'aws_ecs_service', target: 'aws_lb_listener' },
  { waiter: 'aws_ecs_service', target: 'aws_lb_listener_rule' },
];

/** Types that only give another object a second name. */
export const IS_ALIAS = /^aws_kms_alias$/;

/** Providers that deploy into a cluster, which another provider makes. */
export const WORKLOAD_PROVIDER = /^(kubernetes|helm|kubectl)$/;
