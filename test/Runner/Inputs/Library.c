// Built as a shared library and as a plugin, each with its own name for this.
int MARK(void) { return 0; }
