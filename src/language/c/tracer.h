// The tracer, which language/spec/tracing.rs describes. It includes nothing, since the program may
// use any name itself. C++ shares all but the part at the end.
#ifndef TW_TRACER
#define TW_TRACER

#define TW_TEXT(text) #text
#define TW_LINK_NAME(prefix, name) TW_TEXT(prefix) name
extern int tw_flush(void *) __asm__(TW_LINK_NAME(__USER_LABEL_PREFIX__, "fflush"));

// Copied into every hook, they would take longer to compile than the program.
#define TW_FUNCTION __attribute__((noinline, unused)) static

static char tw_text[401];
static int tw_end, tw_letters, tw_is_behind_pointer;
static int tw_room = 300000, tw_is_heard = 1;
static unsigned long long tw_counts[1 << 16];

TW_FUNCTION int tw_mark(int hook, int mode) {
    unsigned long long count = ++tw_counts[hook];
    if (mode == 2) {
        if ((count & (count - 1)) == 0) __builtin_printf("\1%d\2", hook), tw_flush(0);
        return 0;
    }
    int was_heard = tw_is_heard, stops = mode == 1;
    tw_is_heard = tw_room > 0 || (count <= 20 && !stops);
    if (tw_is_heard || was_heard) {
        tw_room -= __builtin_printf("\1%d\2", tw_is_heard ? hook : 0);
        // A crash must not take the records with it.
        tw_flush(0);
    }
    if (stops && !tw_is_heard) __builtin_exit(0);
    return tw_is_heard;
}

TW_FUNCTION int tw_is_full(void) { return tw_letters > 100 || tw_end > 390; }

TW_FUNCTION void tw_put(const char *text) {
    for (; *text && !tw_is_full(); text++) {
        tw_text[tw_end++] = *text;
        tw_letters += (*text & 0xc0) != 0x80;
    }
}

// Prints what has been put since the last time.
TW_FUNCTION int tw_print(int hook, int length) {
    tw_room -= __builtin_printf("\1%d %d %.*s\2", hook, length, tw_end, tw_text);
    tw_flush(0);
    tw_end = tw_letters = 0;
    return 1;
}

// Whether it still has the bytes that an uninitialised variable is filled with. One such byte may
// well be the letter O.
TW_FUNCTION int tw_is_unset(const void *value, __SIZE_TYPE__ size) {
    for (__SIZE_TYPE__ at = 0; at < size && at < 4096; at++) {
        if (((const char *)value)[at] != 0x4f) return 0;
    }
    return size > 1;
}

#define TW_PUT_NUMBER(format, value)                                \
    do {                                                            \
        char digits[48] = "";                                       \
        __builtin_snprintf(digits, sizeof digits, format, (value)); \
        tw_put(digits);                                             \
    } while (0)

TW_FUNCTION void tw_put_letter(char letter, int is_alone) {
    char plain[2] = {letter, 0};
    if (letter == '\n') tw_put("\\n");
    else if (letter == '\t') tw_put("\\t");
    else if (letter == '\r') tw_put("\\r");
    else if (letter == 0) tw_put("\\0");
    else if (letter >= ' ' || ((letter & 0x80) && !is_alone)) tw_put(plain);
    else TW_PUT_NUMBER("\\x%02x", letter & 0xff);
}

TW_FUNCTION void tw_put_text(const char *text, __SIZE_TYPE__ size) {
    __SIZE_TYPE__ end = 0;
    while (end < size && end < 4096 && text[end]) end++;
    // Without its zero, the text runs on into bytes that were never set.
    int lacks_zero = (end == size || end == 4096) && end >= 4 && tw_is_unset(text + end - 4, 4);
    while (lacks_zero && end > 0 && text[end - 1] == 0x4f) end--;
    if (!lacks_zero || end > 0) {
        tw_put("\"");
        for (__SIZE_TYPE__ at = 0; at < end; at++) tw_put_letter(text[at], 0);
        tw_put("\"");
    }
    tw_put(lacks_zero ? "?" : "");
}

// A writer puts the value that its argument points to.
typedef void (*tw_writer)(const void *);

#define TW_NUMBER(name, type, wide, format)                        \
    TW_FUNCTION void name(const void *value) {                   \
        if (tw_is_unset(value, sizeof(type))) tw_put("?");         \
        else TW_PUT_NUMBER(format, (wide) * (const type *)value);  \
    }
TW_NUMBER(tw_signed_byte, signed char, int, "%d")
TW_NUMBER(tw_byte, unsigned char, int, "%d")
TW_NUMBER(tw_short, short, int, "%d")
TW_NUMBER(tw_unsigned_short, unsigned short, int, "%d")
TW_NUMBER(tw_int, int, int, "%d")
TW_NUMBER(tw_unsigned, unsigned, unsigned, "%u")
TW_NUMBER(tw_long, long, long, "%ld")
TW_NUMBER(tw_unsigned_long, unsigned long, unsigned long, "%lu")
TW_NUMBER(tw_long_long, long long, long long, "%lld")
TW_NUMBER(tw_unsigned_long_long, unsigned long long, unsigned long long, "%llu")
TW_NUMBER(tw_float, float, double, "%.7g")
TW_NUMBER(tw_double, double, double, "%.15g")
TW_NUMBER(tw_long_double, long double, double, "%.15g")

TW_FUNCTION void tw_bool(const void *value) {
    char byte = *(const char *)value;
    tw_put(byte == 0 ? "false" : byte == 1 ? "true" : "?");
}

TW_FUNCTION void tw_char(const void *value) {
    tw_put("'");
    tw_put_letter(*(const char *)value, 1);
    tw_put("'");
}

TW_FUNCTION void tw_unreadable(const void *value) { tw_put(value ? "..." : ""); }

// What a pointer leads to may be garbage, so no second pointer is followed.
TW_FUNCTION void tw_follow(const void *pointer, tw_writer writer) {
    const void *target = 0;
    __builtin_memcpy(&target, pointer, sizeof target);
    if (!target) tw_put("NULL");
    else if (tw_is_unset(pointer, sizeof target)) tw_put("?");
    else if (tw_is_behind_pointer) tw_put("...");
    else tw_is_behind_pointer = 1, writer(target), tw_is_behind_pointer = 0;
}

TW_FUNCTION void tw_text_at(const void *text) { tw_put_text((const char *)text, 200); }
TW_FUNCTION void tw_string(const void *value) { tw_follow(value, tw_text_at); }

// `sizes` are those of the whole, of a row and so on, down to one item, and then 0.
TW_FUNCTION void tw_put_array(const void *start, const __SIZE_TYPE__ *sizes, tw_writer writer) {
    const char *bytes = (const char *)start;
    if (!sizes[1]) writer(start);
    else if (!sizes[2] && writer == tw_char) tw_put_text(bytes, sizes[0]);
    else {
        tw_put("[");
        for (__SIZE_TYPE__ at = 0; at < sizes[0] && !tw_is_full(); at += sizes[1]) {
            tw_put(at ? ", " : "");
            tw_put_array(bytes + at, sizes + 1, writer);
        }
        tw_put("]");
    }
}

#ifndef __cplusplus
// Each of the program's own structs adds its cases.
#define TW_STRUCTS
#define TW_WRITER(item)                                                                          \
    _Generic((item), TW_STRUCTS _Bool: tw_bool, char: tw_char, signed char: tw_signed_byte,      \
        unsigned char: tw_byte, short: tw_short, unsigned short: tw_unsigned_short, int: tw_int, \
        unsigned: tw_unsigned, long: tw_long, unsigned long: tw_unsigned_long,                   \
        long long: tw_long_long, unsigned long long: tw_unsigned_long_long, float: tw_float,     \
        double: tw_double, long double: tw_long_double, char *: TW_STRING(item),                 \
        const char *: TW_STRING(item), default: tw_unreadable)
// An array whose declaration we have not seen looks like a pointer to `_Generic`.
#define TW_STRING(item) (TW_IS(item, char *) || TW_IS(item, const char *) ? tw_string : tw_text_at)
#define TW_IS(item, type) __builtin_types_compatible_p(__typeof__(item), type)
#define TW_PUT(start, item, ...) tw_put_array(start, (__SIZE_TYPE__[]){__VA_ARGS__, 0}, TW_WRITER(item))
#define tw_result(hook, value)                                                                 \
    ({                                                                                          \
        __auto_type tw_value = (value);                                                         \
        if (tw_mark(hook, 0)) TW_WRITER(tw_value)(&tw_value), tw_print(hook, -1);             \
        tw_value;                                                                               \
    })
#endif
#endif
