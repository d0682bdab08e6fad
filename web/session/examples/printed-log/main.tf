resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
}

resource "aws_subnet" "private" {
  count = 2

  vpc_id     = aws_vpc.main.id
  cidr_block = cidrsubnet(aws_vpc.main.cidr_block, 8, count.index)
}

resource "aws_db_subnet_group" "main" {
  subnet_ids = aws_subnet.private[*].id
}

resource "aws_db_instance" "main" {
  engine                      = "postgres"
  instance_class              = "db.t4g.medium"
  allocated_storage           = 20
  username                    = "app"
  manage_master_user_password = true
  db_subnet_group_name        = aws_db_subnet_group.main.name
}

resource "aws_elasticache_subnet_group" "main" {
  name       = "sessions"
  subnet_ids = aws_subnet.private[*].id
}

resource "aws_elasticache_cluster" "sessions" {
  cluster_id        = "sessions"
  engine            = "redis"
  node_type         = "cache.t4g.small"
  num_cache_nodes   = 1
  subnet_group_name = aws_elasticache_subnet_group.main.name

  depends_on = [aws_db_instance.main]
}

resource "aws_lb" "web" {
  internal = true
  subnets  = aws_subnet.private[*].id
}

resource "aws_ssm_parameter" "endpoints" {
  name = "/app/endpoints"
  type = "String"
  value = jsonencode({
    database = aws_db_instance.main.address
    sessions = aws_elasticache_cluster.sessions.cache_nodes[0].address
    web      = aws_lb.web.dns_name
  })
}
