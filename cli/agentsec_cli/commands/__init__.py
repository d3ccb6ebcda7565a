"""One module for each command, named as the command is and holding a function of that name."""
