data "aws_ami" "debian" {
  most_recent = true
  owners      = ["amazon"]
  name_regex  = "^debian-13-arm64"
}

data "aws_availability_zones" "all" {}

resource "aws_instance" "server" {
  ami               = data.aws_ami.debian.id
  availability_zone = data.aws_availability_zones.all.names[0]
  instance_type     = "t4g.small"
}

resource "aws_eip" "server" {
  instance = aws_instance.server.id
}
