"""Scripts that measure Sortal. As a package, it outranks any installed one of this name."""
