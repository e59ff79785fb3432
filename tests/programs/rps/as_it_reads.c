#include <stdio.h>

int main(void) {
    int sign, rounds, last = -1, player;
    const int beaten_by[] = {5, 0, 0, 0, 0, 2};
    if (scanf("%d%d", &sign, &rounds) != 2) return 1;
    for (int round = 1; round <= rounds && scanf("%d", &player) == 1; round++) {
        printf("%d ", sign);
        if (sign != player) {
            printf(": %s at round %d", sign == beaten_by[player] ? "Won" : "Lost", round);
            return 0;
        }
        sign = player == last ? beaten_by[player] : player;
        last = player;
    }
    printf(": Drew at round %d\n\n", rounds);
    return 0;
}
