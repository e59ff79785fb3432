// Linked with a program on Windows, in front of what keeps its window open for a last key. A judge
// has no `pause` and presses no key. It is C and C++ at once, and needs the linker's --wrap.
#ifdef __cplusplus
extern "C" {
#endif

int __wrap_system(const char *command) {
    (void)command;
    return 1;
}

int __wrap_getch(void) { return -1; }

// A program calls `_getch` through this pointer, whose name has one more `_` with 32 bits.
#ifdef __i386__
int (*getch_pointer)(void) __asm__("__imp___getch") = __wrap_getch;
#else
int (*__imp__getch)(void) = __wrap_getch;
#endif

#ifdef __cplusplus
}
#endif
