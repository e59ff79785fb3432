// Selects the mutant to run, and is linked with the mutant schemata.
// locate/trial.rs describes it.
#include <stdio.h>
#include <stdlib.h>

// The steps, the marks, and then slots, each with its variant.
static int numbers[128];
static int count;
int tw_variant;

__attribute__((constructor)) static void read_header(void) {
    char header[257] = {0};
    // With a buffer, it would take the input from a program that reads in another way.
    setvbuf(stdin, NULL, _IONBF, 0);
    if (fread(header, 1, 256, stdin) != 256) exit(1);
    int length = 0;
    for (char *rest = header; sscanf(rest, "%d%n", &numbers[count], &length) == 1; rest += length) {
        count++;
    }
    // A crash must not take the marks with it.
    if (numbers[1] > 0) setvbuf(stdout, NULL, _IONBF, 0);
}

int tw_pick(int slot) {
    if (--numbers[0] < 0) {
        putchar(3);
        exit(0);
    }
    if (numbers[1]-- > 0) printf("\1%d\2", slot);
    tw_variant = 0;
    for (int at = 2; at < count; at += 2) {
        if (numbers[at] == slot) tw_variant = numbers[at + 1];
    }
    return tw_variant;
}
