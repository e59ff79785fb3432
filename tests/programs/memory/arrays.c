#include <stdio.h>
#include <string.h>

static char board[100][16];
static int size;

static void take(int at) {
    size--;
    memmove(board + at, board + at + 1, (size_t)(size - at) * sizeof board[0]);
}

int main(void) {
    char line[1000];
    int moves = 0, first, second;
    if (!fgets(line, sizeof line, stdin)) return 1;
    for (char *card = strtok(line, " \n"); card && size < 100; card = strtok(NULL, " \n")) strcpy(board[size++], card);
    while (scanf("%d %d", &first, &second) == 2) {
        moves++;
        if (first == second || first < 0 || second < 0 || first >= size || second >= size) {
            int middle = size / 2;
            memmove(board + middle + 2, board + middle, (size_t)(size - middle) * sizeof board[0]);
            for (int copy = 0; copy < 2; copy++) snprintf(board[middle + copy], sizeof board[0], "-%da", moves);
            size += 2;
            puts("Invalid input! Adding additional elements to the board");
        } else if (strcmp(board[first], board[second]) == 0) {
            printf("Congrats! You have found matching elements - %s!\n", board[first]);
            take(first > second ? first : second);
            take(first > second ? second : first);
        } else {
            puts("Try again!");
        }
        if (size == 0) {
            printf("You have won in %d turns!\n", moves);
            return 0;
        }
    }
    puts("Sorry you lose :(");
    for (int at = 0; at < size; at++) printf("%s ", board[at]);
    return 0;
}
