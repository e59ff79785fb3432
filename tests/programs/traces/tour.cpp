#include <iostream>
#include <map>
#include <stack>
#include <vector>
using namespace std;

class Tally {
    string name;
    map<int, int> seen;

public:
    Tally(string name) : name(name) {}
    void add(int value) { seen[value]++; }
};

const int &larger(const int &one, const int &other) { return one > other ? one : other; }

int main() {
    ios::sync_with_stdio(false);
    int count;
    cin >> count;
    vector<int> list(count);
    int copy[count];
    for (int i = 0; i < count; i++) cin >> list[i];
    Tally tally("all\n");
    stack<pair<char, bool>> pending;
    int best = list[0];
    for (int value : list) {
        if (value < 0) continue;
        else if (value > 2) tally.add(value);
        best = larger(best, value);
    }
    pending.push({'a', true});
    swap(list[0], list[1]);
    copy[0] = best;
    cout << copy[0] << endl;
}
