env   = "prod"
teams = ["a", "b c"]
