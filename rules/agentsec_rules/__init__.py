"""The default rule pack. The YAML files beside this one are its whole content."""
