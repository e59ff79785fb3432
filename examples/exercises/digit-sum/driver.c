#include <stdio.h>

int digit_sum(int number);

int main(void) {
    int count = 0, number = 0;
    scanf("%d", &count);
    while (count-- > 0 && scanf("%d", &number) == 1) {
        printf("digit_sum(%d) = %d\n", number, digit_sum(number));
    }
    return 0;
}
