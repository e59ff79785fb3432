#include <stdio.h>

int main(void) {
    int n, x, sum, most = -9;
    scanf("%d", &n);
    while (n--) {
        scanf("%d", &x);
        sum += x;
        if (x > most) most = x;
    }
    printf("Sum: %d\nMost: %d\n", sum, most);
}
