"""One module a command. Its docstring is its help, and `main(parser, argv)` runs it."""
