"""The `tf1compat` command. Each command is one module: flags in, a call, an exit status out."""
