"""What the robot can teach: reviews of finished games."""
