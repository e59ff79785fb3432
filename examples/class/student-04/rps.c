#include <stdio.h>

static int winner_over(int sign) { return sign == 0 ? 5 : sign == 2 ? 0 : 2; }

int main(void) {
    int opponent, rounds, before = -1;
    scanf("%d %d", &opponent, &rounds);
    for (int round = 1; round <= rounds; round++) {
        int player;
        scanf("%d", &player);
        printf("%d ", opponent);
        if (player != opponent) {
            printf(": %s at round %d\n", player == winner_over(opponent) ? "Won" : "Lost", round);
            return 0;
        }
        opponent = player == before ? winner_over(player) : player;
        before = player;
    }
    printf(": Drew at round %d\n", rounds);
    return 0;
}
