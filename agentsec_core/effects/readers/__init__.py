"""Code for the arguments that pack data cannot describe. A program's entry names one as `module.function`."""
