"""How a command, a shell script or a notebook is run, so that each Python inside it is activated."""
