"""Players, their addresses and passwords, one-use codes and limits."""
