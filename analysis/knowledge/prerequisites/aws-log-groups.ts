// It would be made implicitly: a service that logs first makes its own log group, and the name is then taken.
import { SAME_REGION } from './aws-sorts.js';
import { NAME, same, types, waiter, type Condition, type Path, type Prerequisite } from './prerequisite.js';

const TAKEN = 'ResourceAlreadyExistsException: The specified log group already exists';

const logsTo = (at: Path, spelt: RegExp): Condition => same(NAME, at, { at: 'name', spelt });

export const AWS_LOG_GROUPS: readonly Prerequisite[] = [
  {
    waiter: types('aws_lambda_function'),
    needs: types('aws_cloudwatch_log_group'),
    where: [
      logsTo('function_name', /^\/aws\/lambda\/([^/]+)$/g),
      waiter.lacks('logging_config.log_group'),
      SAME_REGION,
    ],
    because: 'makes that log group itself if it runs first, and the name is then taken',
    failsWith: TAKEN,
  },
  {
    waiter: types('aws_eks_cluster'),
    needs: types('aws_cloudwatch_log_group'),
    where: [logsTo('name', /^\/aws\/eks\/([^/]+)\/cluster$/g), waiter.sets('enabled_cluster_log_types'), SAME_REGION],
    because: 'makes that log group itself if it logs first, and the name is then taken',
    failsWith: TAKEN,
  },
  {
    waiter: types('aws_rds_cluster', 'aws_db_instance'),
    needs: types('aws_cloudwatch_log_group'),
    where: [
      logsTo('cluster_identifier|identifier', /^\/aws\/rds\/(?:cluster|instance)\/([^/]+)\//g),
      waiter.sets('enabled_cloudwatch_logs_exports'),
      SAME_REGION,
    ],
    needsEach: true,
    because: 'makes that log group itself if it logs first, and the name is then taken',
    failsWith: TAKEN,
  },
  {
    waiter: types('aws_api_gateway_stage'),
    needs: types('aws_cloudwatch_log_group'),
    where: [
      logsTo('stage_name', /^API-Gateway-Execution-Logs_.+\/([^/]+)$/g),
      same(NAME, 'rest_api_id', { at: 'name', spelt: /-Logs_(.+)\//g }),
      SAME_REGION,
    ],
    because: 'makes that log group itself if it logs first, and the name is then taken',
    failsWith: TAKEN,
  },
];
