// Gives each uninitialised variable a known value, so that a program which depends on one fails
// every time, and not by chance. It includes nothing, since the program may use any name itself.

#define TW_QUOTE(text) #text
#define TW_SYMBOL(prefix, name) TW_QUOTE(prefix) name
extern char *tw_getenv(const char *) __asm__(TW_SYMBOL(__USER_LABEL_PREFIX__, "getenv"));

// A character for each variable, which is '0' where it starts as zero.
static const char *tw_zeros;

__attribute__((constructor)) static void tw_read_zeros(void) { tw_zeros = tw_getenv("TW_ZEROS"); }

// The garbage makes a large positive number of any type. Of a large array only the start is
// filled, since touching the rest would cost time and memory.
static inline void tw_fill_bytes(void *start, __SIZE_TYPE__ size, int number) {
    int byte = tw_zeros && tw_zeros[number] == '0' ? 0 : 0x4f;
    __builtin_memset(start, byte, size < 4096 ? size : 4096);
}

#ifdef __cplusplus
// A constructor has given any other object its value.
#define TW_IS_PLAIN(name) __is_trivial(__typeof__(name))
#else
#define TW_IS_PLAIN(name) 1
#endif

#define tw_fill(name, number) \
    (TW_IS_PLAIN(name) ? tw_fill_bytes((void *)&(name), sizeof(name), number) : (void)0)

// The address sanitizer guards only the end of a global. This one's guard comes before the first
// of the program's own.
static char tw_first_global[1] __attribute__((used));
