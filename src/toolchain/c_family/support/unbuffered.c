// Linked into a sanitized build, so that we see what it has printed at any moment.
#include <stdio.h>

__attribute__((constructor)) static void unbuffer(void) { setvbuf(stdout, NULL, _IONBF, 0); }
