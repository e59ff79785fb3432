/* After the last round it judges one more, reading s[n]. */
#include <stdio.h>
static int beats(int s) { return s == 0 ? 5 : s == 2 ? 0 : 2; }
int main(void) {
    int own, n;
    scanf("%d %d", &own, &n);
    int s[n];
    for (int i = 0; i < n; i++) scanf("%d", &s[i]);
    for (int i = 0; i <= n; i++) {
        if (i) own = i > 1 && s[i - 1] == s[i - 2] ? beats(s[i - 1]) : s[i - 1];
        if (i < n) printf("%d ", own);
        if (own != s[i] && (s[i] == 0 || s[i] == 2 || s[i] == 5)) {
            printf(": %s at round %d\n", own == beats(s[i]) ? "Won" : "Lost", i + 1);
            return 0;
        }
    }
    printf(": Drew at round %d\n", n);
}
