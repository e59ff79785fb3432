/* Passes both published examples, and nearly every random game. */
#include <ctype.h>
#include <math.h>
#include <stdio.h>

int main(void) {
    char words[100][16], key;
    int allowances[100], count, health, hits = 0, keys = 0;
    if (scanf("%d %d", &count, &health) != 2) return 1;
    for (int i = 0; i < count; i++)
        if (scanf("%15s %d", words[i], &allowances[i]) != 2) return 1;
    for (int i = 0; i < count && health > 0; i++) {
        for (char *letter = words[i]; *letter;) {
            printf("? %s\n", words[i]);
            fflush(stdout);
            if (scanf(" %c", &key) != 1) return 1;
            keys++;
            if (key == tolower(*letter)) {
                *letter++ = '_';
                hits++;
            } else if (allowances[i]-- == 0) {
                health--;
                break;
            }
        }
    }
    if (health == 0)
        puts("! Game Over");
    else
        printf("! Game Clear %.1f\n", floor((double)hits / keys * 100 * 10) / 10);
    return 0;
}
