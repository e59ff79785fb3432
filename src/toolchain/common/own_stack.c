// Runs a program's `main` on a stack of TURNWISE_STACK bytes. It is C and C++ at once, and the
// linker's --wrap=main puts it in front of the real `main`.
#include <pthread.h>
#include <stdlib.h>

#ifdef __cplusplus
extern "C" {
#endif

int __real_main(int count, char **words, char **variables);

static int given_count;
static char **given_words, **given_variables;

static void *run_main(void *unused) {
    (void)unused;
    exit(__real_main(given_count, given_words, given_variables));
}

int __wrap_main(int count, char **words, char **variables) {
    given_count = count;
    given_words = words;
    given_variables = variables;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, TURNWISE_STACK);
    // Wide, so that an array that is too large for the stack does not land in other memory.
    pthread_attr_setguardsize(&attributes, TURNWISE_STACK);
    pthread_t thread;
    if (pthread_create(&thread, &attributes, run_main, NULL) != 0) run_main(NULL);
    return pthread_join(thread, NULL);
}

#ifdef __cplusplus
}
#endif
