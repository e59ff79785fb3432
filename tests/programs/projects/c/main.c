#include <stdio.h>

#include "rules.h"

int main(void) {
    static int signs[100000];
    int sign, rounds;
    if (scanf("%d%d", &sign, &rounds) != 2) return 1;
    for (int i = 0; i < rounds && scanf("%d", &signs[i]) == 1; i++) {
        sign = next_sign(sign, signs, i);
        printf("%d ", sign);
        if (sign != signs[i]) {
            printf(": %s at round %d\n", sign == beaten_by(signs[i]) ? "Won" : "Lost", i + 1);
            return 0;
        }
    }
    printf(": Drew at round %d\n", rounds);
    return 0;
}
