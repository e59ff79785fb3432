#include <stdio.h>
#include <string.h>

typedef struct {
    char name[8];
    int seen;
} Tally;

int large[1000];

int larger(int one, int other) { return one > other ? one : other; }

void add(Tally *tally, int *list, int at) {
    tally->seen++;
    list[at] = -list[at];
}

int main(void) {
    int count, i, best;
    register int unreadable = 0;
    double grid[2][2] = {{0.5}};
    Tally tally;
    scanf("%d", &count);
    int list[count + 3];
    for (i = 0; i < count; i++) scanf("%d", &list[i]);
    strcpy(tally.name, "all\n");
    tally.seen = unreadable;
    best = list[0];
    while (count--) {
        if (list[count] < 0) continue;
        else best = larger(best, list[count]);
    }
    add(&tally, list, 0);
    large[900] = best;
    printf("%d\n", large[900]);
    return 0;
}
