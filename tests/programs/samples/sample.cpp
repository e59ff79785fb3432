#include <iostream>
#define rep(i, n) for (int i = 0; i < n; i++)
using namespace std;
constexpr int one() { return 1; }
int find(vector<int> items, string word) {
    int &top = items.front();
    for (char c : word) if (c == 'y') word += '0' + top;
    rep(j, 2) { word = "-2a"; }
    items[top] = 0;
}
int main() {
    int n, sum;
    cin >> n;
    float mean = n / 2;
    for (int i = n; i > 0; i--) {
        sum += round(mean - i); // crashes here
    }
    if (n > 1 && true) {
        cout << "Total: " << sum << endl;
    }
    if (!find({}, "yes")) printf("%.1f", mean);
    ofstream file("x");
    return 0;
}
void drop(int a, int b) {
    drop(a, 0);
    drop(b, 0);
}
