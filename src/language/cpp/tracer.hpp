// The rest of the tracer for C++, after language/c/tracer.h.
#ifndef TW_TRACER_CPP
#define TW_TRACER_CPP

// Of the overloads of `tw_write` that fit a value, the one with the highest rank is taken. Each
// returns the value's length.
template <int N> struct tw_rank : tw_rank<N - 1> {};
template <> struct tw_rank<0> {};
template <class T> int tw_any(const T &value) { return tw_write(value, tw_rank<6>()); }

template <class T> int tw_write(const T &, tw_rank<0>) { return tw_put("..."), -1; }

// Only for exactly this type, and for nothing that converts to it.
template <class T> struct tw_plain {};
template <class T> struct tw_plain<volatile T> : tw_plain<T> {};
#define TW_PLAIN(type, writer) \
    template <> struct tw_plain<type> { static int write(const void *it) { return writer(it), -1; } };
TW_PLAIN(bool, tw_bool)
TW_PLAIN(char, tw_char)
TW_PLAIN(signed char, tw_signed_byte)
TW_PLAIN(unsigned char, tw_byte)
TW_PLAIN(short, tw_short)
TW_PLAIN(unsigned short, tw_unsigned_short)
TW_PLAIN(int, tw_int)
TW_PLAIN(unsigned, tw_unsigned)
TW_PLAIN(long, tw_long)
TW_PLAIN(unsigned long, tw_unsigned_long)
TW_PLAIN(long long, tw_long_long)
TW_PLAIN(unsigned long long, tw_unsigned_long_long)
TW_PLAIN(float, tw_float)
TW_PLAIN(double, tw_double)
TW_PLAIN(long double, tw_long_double)
TW_PLAIN(char *, tw_string)
TW_PLAIN(const char *, tw_string)

template <class T> auto tw_write(const T &value, tw_rank<6>) -> decltype(tw_plain<T>::write(0)) {
    return tw_plain<T>::write((const void *)&value);
}

template <class Place> void tw_join(Place at, Place end) {
    tw_put("[");
    for (const char *gap = ""; at != end && !tw_is_full(); ++at, gap = ", ") tw_put(gap), tw_any(*at);
    tw_put("]");
}

// Not a template of the length, which an array may get only at run time.
template <class T> int tw_array(const T *start, __SIZE_TYPE__ size) {
    return tw_join(start, start + size / sizeof(T)), (int)(size / sizeof(T));
}
inline int tw_array(const char *start, __SIZE_TYPE__ size) { return tw_put_text(start, size), (int)size; }
template <class T, __SIZE_TYPE__ N> int tw_write(const T (&items)[N], tw_rank<6>) {
    return tw_array(items, sizeof items);
}

// Each of the program's own classes has `tw_fields` as a friend.
template <class T> auto tw_write(const T &value, tw_rank<5>) -> decltype(tw_fields(&value)) {
    return tw_fields(&value);
}
template <class T> auto tw_write(T *const &value, tw_rank<5>) -> decltype(tw_fields(value)) {
    return tw_follow(&value, [](const void *it) { tw_any(*(const T *)it); }), -1;
}

template <class T> auto tw_write(const T &text, tw_rank<4>) -> decltype(tw_text_at(text.c_str()), 0) {
    return tw_put_text(text.c_str(), text.size() + 1), (int)text.size();
}

template <class T> auto tw_write(const T &items, tw_rank<3>) -> decltype(items.begin(), (int)items.size()) {
    return tw_join(items.begin(), items.end()), (int)items.size();
}

// A stack or a queue, whose items only a derived class can reach.
template <class T, class Items = typename T::container_type> int tw_write(const T &value, tw_rank<2>) {
    struct Opened : T {
        static const Items &items(const T &of) { return of.*&Opened::c; }
    };
    return tw_any(Opened::items(value));
}

template <class T> auto tw_write(const T &pair, tw_rank<1>) -> decltype((void)pair.second, 0) {
    return tw_put("("), tw_any(pair.first), tw_put(", "), tw_any(pair.second), tw_put(")"), -1;
}

template <class T> T &&tw_result(int hook, T &&value) {
    if (tw_mark(hook, 0)) tw_print(hook, tw_any(value));
    return static_cast<T &&>(value);
}
#endif
