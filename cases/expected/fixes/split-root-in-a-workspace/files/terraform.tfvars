token = "s3cr${"e"}t $${x}"
other = 3
