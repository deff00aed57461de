"""How a legacy script is run: activation, import redirection and the script runner."""
