#include <math.h>
#include <stdio.h>
#define LIMIT 9
int find(char *word, char *other) {
    if (word == "yes" || word[0] != other[1]) puts(strtok(word, " "));
}
int main(void) {
    int n, sum;
    scanf("%d,", n);
    float mean = n / 2;
    assert(0 < n < LIMIT);
    for (int i = 0; i < n; i++) {
        sum += floor(mean - i); // crashes here
    }
    if (n > 1 && !find("a", "b")) {
        printf("Total: %d\n", &sum);
    }
    if (sum) printf("%.1f %d", mean);
    switch (n) {
    case 1:
        system("true");
    }
    return 0;
}
void drop(int a, int b) {
    drop(a, 0);
    drop(b, 0);
}
